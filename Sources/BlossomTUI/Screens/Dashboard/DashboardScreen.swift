import Catalog
import Platform
import Settings
import Terminal

/// A calm pane of lists that refreshes by itself. Each list sees to its own retries.
struct DashboardScreen: Screen {
  private(set) var lists: [any CardList]
  private let interval: TimeInterval
  /// Nil until a key is pressed, so that a pane nobody touches shows no selection.
  private(set) var focus: Int?
  /// Nil while a refresh is under way.
  private var nextRefresh: Date?

  init(_ choices: [ListChoice], where filter: String, interval: TimeInterval, _ context: Context) {
    lists = choices.map { $0.makeList(where: filter, context) }
    self.interval = interval
  }

  var pick: Pick? { focus.flatMap { lists[safe: $0]?.pick } }
  var provenance: [Provenance] { lists.compactMap { $0.provenance } }
  var markScope: MarkScope? { .cards("lists") }
  var focusedList: (any CardList)? { focus.map { lists[$0] } }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    var all: [Subscription<Self>] = lists.indices.flatMap { index in
      lists[index].jobs(context).map { Subscription<Self>(forwarding: $0) { $0.lists[index].deliver($1, &$2) } }
    }
    if let nextRefresh {
      all.append(Subscription(Timer.moment(nextRefresh)) { screen, _, context in screen.refresh(&context) })
    }
    return all
  }

  func hints(_ context: Context) -> [Hint] { [] }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .refresh: return { screen, context in screen.refresh(&context) }
    case .layout: return { _, context in context.layout = context.layout == .table ? .posters : .table }
    case .open where focus == nil:
      return { screen, context in
        screen.focus = 0
        context.open(screen.pick)
      }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default: return nil
    }
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(let section, let index) = spot else { return false }
    defer { focus = section }
    return lists[section].position.select(index) && focus == section
  }

  mutating func settle(_ context: inout Context) {
    for (index, grid) in DashboardLayout(lists, context).grids.enumerated() {
      let room = grid.columns * grid.lines
      lists[index].noteSelection(isFocused: index == focus, context)
      let count = lists[index].count
      grid.settle(&lists[index].position, count: min(count, room))
      lists[index].settle(in: grid, context)
      // A pane that is full needs no further page.
      guard count < room || lists[index].progress != .partial else { continue }
      lists[index].load(near: room, visible: room, context)
    }
    if nextRefresh == nil && lists.allSatisfy({ $0.progress != .loading }) {
      // Midnight changes the days to go.
      nextRefresh = min(context.now + interval, context.nextMidnight)
    }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let theme = canvas.theme
    let layout = DashboardLayout(lists, context)
    for (index, list) in lists.enumerated() {
      let place = layout.places[index]
      if place.height > 1 {
        let remark = list.isUsers && list.count > 0 ? list.remark.map { " · " + $0 } ?? "" : ""
        canvas.spans(
          [(list.heading, theme.accent.adding(.bold)), (remark, theme.muted)], in: place.line(0).inset(x: 2))
      }
      if list.count == 0 { list.drawEmptyState(on: &canvas, in: place.dropping(top: 1)) }
      layout.grids[index].draw(list, section: index, isFocused: index == focus, on: &canvas)
    }
    let names = provenance.map(\.service.name).uniqued { $0 }.joined(separator: " + ")
    var ending: [Canvas.Span] = age(context)
    if context.library.didSyncFail {
      ending.insert((" " + Words.notSynced + (ending.isEmpty ? "" : " ·"), theme.warning), at: 0)
    }
    canvas.line([("✿ ", theme.accent), (names, theme.muted)], endingWith: ending, in: layout.status.inset(x: 2))
  }

  /// A time of day and not a count of minutes, which would need a tick.
  private func age(_ context: Context) -> [Canvas.Span] {
    let theme = context.theme
    if context.library.failedRevision != nil { return [(" can't read Downloads", theme.warning)] }
    guard let fetched = provenance.compactMap(\.fetched).min() else { return [] }
    let day = Day(localAt: fetched)
    var moment = Words.time(fetched)
    if day != context.today { moment = Words.date(day, today: context.today) + " " + moment }
    guard let failure = provenance.compactMap(\.failure).first else { return [(" updated \(moment)", theme.muted)] }
    let cause = failure.isOutage ? "offline" : "can't refresh"
    return [(" \(cause) · from \(moment)", theme.warning)]
  }

  private mutating func move(_ action: Action, _ context: Context) {
    guard let index = focus else {
      focus = 0
      return
    }
    let grid = DashboardLayout(lists, context).grids[index]
    let count = min(lists[index].count, grid.columns * grid.lines)
    if grid.move(&lists[index].position, action, count: count) { return }
    switch action {
    case .right, .down: focus = min(index + 1, lists.count - 1)
    case .left, .up: focus = max(index - 1, 0)
    default: break
    }
  }

  private mutating func refresh(_ context: inout Context) {
    nextRefresh = nil
    for index in lists.indices { lists[index].refresh(fromStart: true) }
    context.reload()
  }
}
