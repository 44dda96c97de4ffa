import Catalog
import Library
import Platform
import Terminal

/// What the user saved, as a grid that can be filtered and sorted.
struct DownloadsScreen: Screen {
  private(set) var list: SavedList = .init()
  private(set) var field: TextField = .init()
  private(set) var isTyping: Bool = false
  private var opensWhenRead: Bool = false

  var pick: Pick? { list.pick }
  var allowsDeleting: Bool { true }

  func badge(_ context: Context) -> String? {
    if context.library.failedRevision != nil { return "!" }
    guard let total = context.library.status?.total, total > 0 else { return nil }
    return String(total)
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    list.jobs(context).map { Subscription(forwarding: $0) { $0.list.deliver($1, &$2) } }
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .find: return { screen, _ in screen.startTyping() }
    case .back where !field.text.isEmpty: return { screen, _ in screen.clearField() }
    case .sort: return { screen, _ in screen.editFilter { $0.order = $0.orders.cycling(from: $0.order, by: 1) } }
    case .showWatched: return { screen, _ in screen.editFilter { $0.progress = $0.progress.cycled(by: 1) } }
    case .narrow: return { screen, context in screen.openMenu(&context) }
    case .random where list.count > 0: return { screen, context in screen.pickAtRandom(&context) }
    case .refresh: return { _, context in context.reload() }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default: return nil
    }
  }

  mutating func arrive(_ context: inout Context) { list.arrive() }

  mutating func type(_ input: Input, _ context: inout Context) -> Bool {
    guard isTyping else { return false }
    switch input {
    case .key(.enter), .key(.down), .key(.escape): isTyping = false
    default:
      guard field.take(input) != .ignored else { return false }
      let text: String = field.text.trimmed
      editFilter { $0.text = text }
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    isTyping = spot == .field
    guard case .card(_, let index) = spot else { return false }
    return list.position.select(index)
  }

  mutating func settle(_ context: inout Context) {
    let grid: Grid = grid(context)
    list.noteSelection(isFocused: true)
    grid.settle(&list.position, count: list.count)
    if opensWhenRead, list.isCurrent(context), pick != nil || list.count == 0 {
      opensWhenRead = false
      context.open(pick)
    }
    list.load(near: list.position.index, visible: grid.columns * (grid.lines + 1), context)
  }

  func grid(_ context: Context) -> Grid {
    let headingLines: Int = context.size.height >= 20 ? 2 : 1
    return Grid(list.kind, in: context.body.dropping(top: headingLines), context)
  }

  private mutating func move(_ action: Action, _ context: Context) {
    grid(context).move(&list.position, action, count: list.count)
  }

  private mutating func startTyping() {
    isTyping = true
    field.selectAll()
  }

  private mutating func clearField() {
    field = TextField()
    editFilter { $0.text = "" }
  }

  private func openMenu(_ context: inout Context) {
    let menu: Menu<Filter> = list.filter.menu(services: context.config.services)
    context.overlay = MenuOverlay<Self, Filter>(menu) { screen, chosen, _ in screen.editFilter { $0 = chosen } }
  }

  private mutating func pickAtRandom(_ context: inout Context) {
    list.position.index = Int.random(in: 0..<list.count, using: &context.random)
    opensWhenRead = true
  }

  private mutating func editFilter(_ edit: (inout Filter) -> Void) {
    var filter: Filter = list.filter
    edit(&filter)
    if filter != list.filter { opensWhenRead = false }
    list.show(filter)
  }
}
