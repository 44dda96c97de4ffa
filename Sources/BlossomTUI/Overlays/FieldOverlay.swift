import Platform
import Terminal

/// Asks for one line of text.
struct FieldOverlay: Overlay {
  /// Acts on what was typed. Returns what is wrong with it, to keep the panel open.
  typealias Submit = (String, inout Context) -> String?

  private let title: String
  private let prompt: String
  /// What Enter does, for the footer.
  private let verb: String
  private let submit: Submit
  private var field: TextField
  private var problem: String?

  init(title: String, prompt: String, verb: String, field: TextField, submit: @escaping Submit) {
    self.title = title
    self.prompt = prompt
    self.verb = verb
    self.field = field
    self.submit = submit
  }

  var isTyping: Bool { true }

  var hints: [Hint] { [Hint(key: "Enter", verb)] }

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
    let inner = canvas.panel(context.panel(Size(56, 5)), title: title, canvas.theme.accent)
    let top = inner.height >= 3 ? 1 : 0
    field.draw(on: &canvas, in: inner.line(top), prompt: prompt, isFocused: true)
    canvas.text(problem ?? "", in: inner.line(top + 1), canvas.theme.warning)
  }
}
