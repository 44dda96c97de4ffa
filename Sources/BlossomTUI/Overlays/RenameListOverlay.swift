import Library
import Platform
import Settings
import Terminal

/// Asks for a list's new name.
struct RenameListOverlay: Overlay {
  private let name: String
  private var field: TextField
  private var problem: String?

  init(_ name: String) {
    self.name = name
    field = TextField(name, limit: ListName.limit)
    field.selectAll()
  }

  var isTyping: Bool { true }

  var hints: [Hint] { [Hint(key: "Enter", "rename")] }

  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome? {
    guard input != .key(.enter) else { return rename(&context) }
    let outcome = field.take(input)
    problem = outcome == .tooLong ? Words.listNameTooLong : nil
    return outcome == .ignored ? nil : .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let inner = canvas.panel(context.panel(Size(56, 5)), title: "Rename \(name)", canvas.theme.accent)
    let top = inner.height >= 3 ? 1 : 0
    field.draw(on: &canvas, in: inner.line(top), prompt: "A new name", isFocused: true)
    canvas.text(problem ?? "", in: inner.line(top + 1), canvas.theme.warning)
  }

  private mutating func rename(_ context: inout Context) -> OverlayOutcome {
    let typed = field.text.singleLine.trimmed
    let others: [ListSummary] = context.library.status?.lists.filter { $0.name != name } ?? []
    if typed.isEmpty {
      problem = "A list needs a name."
    } else if others.contains(where: { $0.name.folded == typed.folded }) {
      problem = "Another list has that name."
    } else {
      context.apply(.list(name, .rename(to: typed)))
      return .close
    }
    return .stay
  }
}
