import Terminal

/// Asks before doing something: Enter does it, and Esc does not.
struct QuestionOverlay: Overlay {
  private static let width: Int = 60

  let title: String
  let question: String
  /// What Enter does, for the footer.
  let answer: String
  let action: Action

  var hints: [Hint] { [Hint(.open, answer)] }

  mutating func perform(_ pressed: Action, _ context: inout Context) -> OverlayOutcome {
    pressed == .open ? .perform(action) : .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let lines: Int = question.wrapped(to: min(Self.width, context.size.width) - 4).count
    let inner: Rect = canvas.panel(context.panel(Size(Self.width, lines + 2)), title: title, canvas.theme.warning)
    canvas.paragraph(question, in: inner)
  }
}
