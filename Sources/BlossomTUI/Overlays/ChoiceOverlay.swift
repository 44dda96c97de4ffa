import Platform
import Terminal

/// A few things to do, of which Enter does one.
struct ChoiceOverlay: Overlay {
  struct Choice {
    let label: String
    let run: (inout Context) -> Void
  }

  private let title: String
  /// It stands above the choices.
  private let question: String
  private let choices: [Choice]
  private var position: ListPosition = .init()

  init(title: String, question: String = "", choices: [Choice]) {
    self.title = title
    self.question = question
    self.choices = choices
  }

  var hints: [Hint] { [Hint([.down, .up], "move"), Hint(.open, "choose")] }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    guard action == .open else {
      position.move(action, count: choices.count, columns: 1, lines: choices.count)
      return .stay
    }
    choices[safe: position.index]?.run(&context)
    return .close
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let padding = context.size.height >= 14 ? 1 : 0
    let width = question.isEmpty ? 44 : 60
    let questionLines = question.isEmpty ? 0 : question.wrapped(to: min(width, context.size.width) - 4).count + padding
    let panel = context.panel(Size(width, questionLines + choices.count + 2 + 2 * padding))
    var inner = canvas.panel(panel, title: title, canvas.theme.accent).inset(y: padding)
    let top = questionLines.clamped(0, inner.height - 1)
    canvas.paragraph(question, in: inner.dropping(bottom: inner.height - top))
    inner = inner.dropping(top: top)
    let first = max(0, position.index - inner.height + 1)
    for (index, choice) in choices.enumerated().dropFirst(first) {
      canvas.menuLine(choice.label, isSelected: index == position.index, in: inner.line(index - first))
    }
  }
}
