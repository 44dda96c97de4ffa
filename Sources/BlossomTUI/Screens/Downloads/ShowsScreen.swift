import Library
import Settings

/// Downloads' Shows view: a row of shows for each state that any is in.
struct ShowsScreen: DownloadsPage {
  private(set) var rows: RowStack = .init(
    ShowState.allCases.map { ShowList(.state($0), heading: Words.heading(for: $0)) })
  private var terms: FilterTerms = .init()

  var pick: Pick? { rows.focusedList?.pick }
  var place: String { "" }

  func subscriptions(_ context: Context) -> [Subscription<Self>] { rows.subscriptions(at: \Self.rows, context) }

  func hints(_ context: Context) -> [Hint] { (rows.focusedList?.hints ?? []) + [Hint(.delete)] }

  func handler(for action: Action) -> Handler? {
    if action == .random && pick != nil { return { screen, context in screen.rows.pickAtRandom(&context) } }
    guard action.isMove else { return nil }
    return { screen, context in screen.rows.move(action, topHeight: 0, context) }
  }

  func draw(on canvas: inout Canvas, isFocused: Bool, _ context: Context) {
    guard rows.isEmpty else { return rows.draw(on: &canvas, topHeight: 0, isFocused: isFocused, context) }
    guard let unread = rows.lists.first(where: { $0.progress != .complete }) else {
      let reason = terms.isEmpty ? Words.noShows : Words.noResults(terms.text)
      return canvas.message(reason, terms.suggestion ?? "", symbol: .nothing, in: context.body)
    }
    unread.drawEmptyState(on: &canvas, in: context.body)
  }

  mutating func narrow(to wanted: FilterTerms) {
    guard wanted != terms else { return }
    terms = wanted
    rows.focusFirstRow()
    for index in rows.lists.indices {
      guard var list = rows.lists[index] as? ShowList else { continue }
      list.terms = wanted
      rows.lists[index] = list
    }
  }

  mutating func arrive(_ context: inout Context) { rows.arrive() }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(let section, let index) = spot else { return false }
    return rows.select(section: section, index: index)
  }

  mutating func settle(_ context: inout Context) {
    rows.settle(topHeight: 0, context)
    context.open(pickedAtRandom: rows.takeRandomPick())
  }
}
