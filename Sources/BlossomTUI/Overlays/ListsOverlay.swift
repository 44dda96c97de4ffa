import Catalog
import Library
import Platform
import Settings
import Terminal

/// Puts titles on the user's lists, or takes them off. Typing finds a list, or names a new one.
struct ListsOverlay: Overlay {
  private struct Offer {
    let name: String
    /// Nil for the list that is still to be made.
    let count: Int?
  }

  private static let mostLines: Int = 10
  /// So many titles speak for the rest in whether a list is ticked, since each is looked up for every frame.
  private static let mostLookedUp: Int = 1000

  private let items: [Item]
  private var field: TextField = .init(limit: ListName.limit)
  private var position: ListPosition = .init()

  init(_ items: [Item]) { self.items = items }

  var isTyping: Bool { true }

  var hints: [Hint] {
    [Hint(key: "↓↑", "move"), Hint(key: "Enter", "add or remove"), Hint(key: "Tab", "the same, and stay")]
  }

  mutating func type(_ input: Input, _ context: inout Context) -> OverlayOutcome? {
    switch input {
    case .key(.enter): return toggle(&context) ? .close : .stay
    case .key(.tab): toggleAndStay(&context)
    case .key(" ") where field.text.isEmpty: toggleAndStay(&context)
    case .key(.up): return perform(.up, &context)
    case .key(.down): return perform(.down, &context)
    default:
      switch field.take(input) {
      case .ignored: return nil
      case .edited: position = ListPosition()
      case .tooLong: context.say(Words.listNameTooLong)
      case .moved: break
      }
    }
    return .stay
  }

  mutating func perform(_ action: Action, _ context: inout Context) -> OverlayOutcome {
    position.move(action, count: offers(context).count, columns: 1, lines: Self.mostLines)
    return .stay
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme: Theme = canvas.theme
    let all: Int = context.library.status?.lists.count ?? 0
    // It keeps its size while the user types.
    let panel: Rect = context.panel(Size(48, min(all + 1, Self.mostLines) + 4))
    let inner: Rect = canvas.panel(panel, title: "Lists for \(Words.subject(items))", theme.accent)
    let prompt: String = all == 0 ? "Name your first list" : "Find a list, or name a new one"
    field.drawAfterSlash(on: &canvas, in: inner.line(0), prompt: prompt, isFocused: true)

    let area: Rect = inner.dropping(top: inner.height > 2 ? 2 : 1)
    let offers: [Offer] = offers(context)
    var position: ListPosition = position
    position.settle(count: offers.count, columns: 1, lines: max(1, area.height))
    let marks: [Marks?] = items.prefix(Self.mostLookedUp).map { canvas.marks(of: $0) }
    for (offset, offer) in offers.dropFirst(position.first).prefix(area.height).enumerated() {
      let isOn: Bool = offer.count ?? 0 >= items.count && marks.allSatisfy { $0?.lists.contains(offer.name) == true }
      var label: String = (isOn ? "✓ " : "  ") + offer.name
      if offer.count == nil { label = "+ New list \(offer.name.quoted)" }
      canvas.menuLine(
        label, ending: offer.count.map { " \($0)" } ?? "", isSelected: position.first + offset == position.index,
        in: area.line(offset))
    }
  }

  /// The list of just that name comes first. If there is none, a new one comes last.
  private func offers(_ context: Context) -> [Offer] {
    let typed: String = field.text.singleLine.trimmed
    let key: String = typed.folded
    let lists: [ListSummary] = context.library.status?.lists ?? []
    let exact: [ListSummary] = lists.filter { $0.name.folded == key }
    let similar: [ListSummary] = lists.filter { $0.name.folded != key && (" " + $0.name.folded).contains(" " + key) }
    var offers: [Offer] = (exact + similar).map { Offer(name: $0.name, count: $0.count) }
    if exact.isEmpty && !typed.isEmpty { offers.append(Offer(name: typed, count: nil)) }
    return offers
  }

  /// False if no list is selected.
  private func toggle(_ context: inout Context) -> Bool {
    guard let offer = offers(context)[safe: position.index] else { return false }
    context.apply(.list(offer.name, .toggle(items)))
    return true
  }

  private mutating func toggleAndStay(_ context: inout Context) {
    guard toggle(&context), !field.text.isEmpty else { return }
    field = TextField(limit: ListName.limit)
    position = ListPosition()
  }
}
