import Platform
import Terminal

/// Asks for one line of text.
struct FieldOverlay: Overlay {
  /// Acts on what was typed. Returns what is wrong with it, to keep the panel open.
  typealias Submit = (String, inout Context) -> String?

  private let title: String
  /// It stands above the field.
  private let explanation: String
  private let prompt: String
  /// What Enter does, for the footer.
  private let verb: String
  private let submit: Submit
  private var field: TextField
  private var problem: String?

  init(
    title: String, explanation: String = "", prompt: String, verb: String, field: TextField, submit: @escaping Submit
  ) {
    self.title = title
    self.explanation = explanation
    self.prompt = prompt
    self.verb = verb
    self.field = field
    self.submit = submit
  }

  var isTyping: Bool { true }

  var hints: [Hint] { [Hint(key: "Enter", verb)] }

  func with(problem: String) -> FieldOverlay {
    var overlay: FieldOverlay = self
    overlay.problem = problem
    return overlay
  }

  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome? {
    guard input != .key(.enter) else {
      problem = submit(field.text, &context)
      return problem == nil ? .close : .stay
    }
    let outcome: TextField.Outcome = field.take(input)
    problem = outcome == .tooLong ? "It holds at most \(field.limit) characters." : nil
    return outcome == .ignored ? nil : .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let line: Rect = canvas.fieldPanel(title: title, explanation: explanation, problem: problem, context)
    field.draw(on: &canvas, in: line, prompt: prompt, isFocused: true)
  }
}

extension Canvas {
  private static let fieldPanelWidth: Int = 64

  /// A panel with a line for a field, which it returns. Short of room, the explanation gives way.
  mutating func fieldPanel(title: String, explanation: String, problem: String?, _ context: Context) -> Rect {
    let width: Int = context.panel(Size(Self.fieldPanelWidth, 1)).width - 4
    let above: Int = 1 + (explanation.isEmpty ? 0 : explanation.wrapped(to: width).count)
    let below: Int = max(1, problem?.wrapped(to: width, maxLines: 4).count ?? 0)
    let place: Rect = context.panel(Size(Self.fieldPanelWidth, above + below + 3))
    let inner: Rect = panel(place, title: title, theme.accent)
    let top: Int = max(0, min(above, inner.height - below - 1))
    paragraph(explanation, in: inner.dropping(bottom: inner.height - top), theme.muted)
    paragraph(problem ?? "", in: inner.dropping(top: top + 1), theme.warning)
    return inner.line(top)
  }
}
