import Platform
import Settings
import Terminal

/// Finds an action, a view or a list by typing, and shows each one's key.
struct PaletteOverlay: Overlay {
  private static let width: Int = 62
  private static let keyWidth: Int = 10
  private static let groupWidth: Int = 16

  private let entries: [PaletteEntry]
  /// The selected title.
  private let subject: String?
  private(set) var found: [PaletteEntry]
  private var field: TextField = .init()
  private var position: ListPosition = .init()

  init(_ entries: [PaletteEntry], about subject: String?) {
    self.entries = entries
    self.subject = subject
    found = entries
  }

  var isTyping: Bool { true }

  var hints: [Hint] { [Hint(key: "↓↑", "move"), Hint(key: "Enter", "run")] }

  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome? {
    switch input {
    case .key(.enter): return found[safe: position.index].map { .perform($0.action) } ?? .stay
    case .key(.down), .key(.tab), .key(.control("n")): return perform(.down, &context)
    case .key(.up), .key(.backTab), .key(.control("p")): return perform(.up, &context)
    default: break
    }
    switch field.take(input) {
    case .ignored: return nil
    case .edited:
      found = entries.fitting(field.text)
      position = ListPosition()
    case .tooLong: context.say(Words.queryTooLong)
    case .moved: break
    }
    return .stay
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    let lines = lines(context)
    position.move(action, count: found.count, columns: 1, lines: lines)
    position.settle(count: found.count, columns: 1, lines: lines)
    return .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme = canvas.theme
    let title = subject.map { "Commands · \($0)" } ?? "Commands"
    let inner = canvas.panel(panel(context), title: title, theme.accent)
    let count = " \(found.count) / \(entries.count)"
    canvas.line([(":", theme.accent.adding(.bold))], endingWith: [(count, theme.muted)], in: inner.line(0).inset(x: 1))
    let room = inner.line(0).dropping(left: 3, right: count.columns + 1)
    field.draw(on: &canvas, in: room, prompt: "Find an action, a view or a list", isFocused: true)

    let lines = lines(context)
    let area = inner.dropping(top: max(1, inner.height - lines))
    if found.isEmpty { canvas.text("Nothing like that works here.", in: area.line(0).inset(x: 1), theme.muted) }
    var position = position
    position.settle(count: found.count, columns: 1, lines: lines)
    for (offset, entry) in found.dropFirst(position.first).prefix(lines).enumerated() {
      let isSelected = position.first + offset == position.index
      draw(entry, key: context.keys[entry.action], isSelected: isSelected, on: &canvas, in: area.line(offset))
    }
  }

  /// It keeps its size while the user types.
  private func panel(_ context: Context) -> Rect {
    let lines = min(entries.count, max(10, context.size.height / 2))
    return context.panel(Size(Self.width, lines + 4))
  }

  /// What the border, the field and a gap below it leave for entries. A low pane has no gap.
  private func lines(_ context: Context) -> Int {
    let inner = panel(context).height - 2
    return max(1, inner > 4 ? inner - 2 : inner - 1)
  }

  private func draw(_ entry: PaletteEntry, key: String, isSelected: Bool, on canvas: inout Canvas, in line: Rect) {
    let theme = canvas.theme
    func style(_ usual: Style) -> Style { isSelected ? theme.selected : usual }
    canvas.fill(line, " ", style(.plain))
    var rest = line.inset(x: 1)
    canvas.text(key, in: rest, style(theme.accent), .trailing)
    guard rest.width >= 50 else {
      canvas.text(entry.label, in: rest.dropping(right: key.columns + 1), style(.plain))
      return
    }
    rest = rest.dropping(right: Self.keyWidth)
    let column = rest.dropping(left: rest.width - Self.groupWidth)
    canvas.text(entry.label, in: rest.dropping(right: Self.groupWidth + 1), style(.plain))
    if let reach = entry.reach {
      canvas.text(theme.markSign.text + reach, in: column, style(theme.star))
    } else {
      canvas.text(entry.group, in: column, style(theme.muted))
    }
  }
}
