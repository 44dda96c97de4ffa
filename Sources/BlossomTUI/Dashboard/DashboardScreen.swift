import Catalog
import Platform
import Terminal

/// A calm pane of lists that refreshes by itself. Between refreshes its only job is one timer.
struct DashboardScreen: Screen {
  private static let firstRetry: TimeInterval = 5

  private(set) var shelves: [Shelf]
  private let interval: TimeInterval
  /// Nil until a key is pressed, so that a pane nobody touches shows no selection.
  private var focus: Int?
  /// Nil while a refresh is under way.
  private var nextRefresh: Date?
  private var retryWait: TimeInterval = Self.firstRetry

  init(_ listings: [Listing], interval: TimeInterval, _ context: Context) {
    (shelves, self.interval) = (listings.map { Shelf($0, context) }, interval)
  }

  var pick: Pick? { focus.flatMap { shelves[safe: $0]?.pick } }

  func jobs(_ context: Context) -> [Job] {
    shelves.compactMap(\.job) + (nextRefresh.map { [.timer(.moment($0))] } ?? [])
  }

  func hints(_ context: Context) -> [Hint] { [] }

  mutating func perform(_ action: Action, _ context: inout Context) -> Bool {
    if action == .refresh { refresh(&context) }
    if action == .open { focus = focus ?? 0 }
    guard [.left, .right, .up, .down, .first, .last, .pageUp, .pageDown].contains(action) else {
      return action == .refresh
    }
    guard let index = focus else {
      focus = 0
      return true
    }
    let grid: Grid = DashboardLayout(shelves, context).grids[index]
    if !grid.move(&shelves[index].cursor, action, count: min(shelves[index].items.count, grid.columns * grid.lines)) {
      focus = (index + (action == .right || action == .down ? 1 : action == .left || action == .up ? -1 : 0)).clamped(
        0, shelves.count - 1)
    }
    return true
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(let section, let index) = spot else { return false }
    defer { focus = section }
    return shelves[section].cursor.select(index) && focus == section
  }

  mutating func receive(_ reply: Reply, _ context: inout Context) {
    if case .timer(.moment(let moment)) = reply, moment == nextRefresh { refresh(&context) }
    for index in shelves.indices { shelves[index].receive(reply, isFocused: index == focus) }
  }

  mutating func settle(_ context: inout Context) {
    for (index, grid) in DashboardLayout(shelves, context).grids.enumerated() {
      let room: Int = grid.columns * grid.lines
      grid.settle(&shelves[index].cursor, count: min(shelves[index].items.count, room))
      if shelves[index].items.count < room || shelves[index].pager.phase == .ready(nil) {
        shelves[index].loadMore(near: room)
      }
    }
    guard nextRefresh == nil, shelves.allSatisfy({ $0.job == nil }) else { return }
    // After an outage it tries again soon, then less and less often. Midnight changes the days to go.
    let isInOutage: Bool = failures.contains { $0.isOutage && $0.reason != .notCached || $0.reason == .unreadable }
    nextRefresh = min(
      context.now + (isInOutage ? min(retryWait, interval) : interval), context.today.adding(days: 1).localStart)
    retryWait = isInOutage ? min(2 * retryWait, 300) : Self.firstRetry
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let layout: DashboardLayout = DashboardLayout(shelves, context)
    for (index, shelf) in shelves.enumerated() {
      let place: Rect = layout.places[index]
      canvas.text(
        shelf.heading, in: place.line(place.height > 1 ? 0 : -1).inset(x: 2), canvas.theme.accent.adding(.bold))
      if shelf.items.isEmpty { canvas.emptyState(of: shelf.pager, keys: context.keys, in: place.dropping(top: 1)) }
      let today: Day? = shelf.pager.listing == .upcoming ? context.today : nil
      layout.grids[index].draw(shelf.cursor, section: index, isFocused: index == focus, today: today, on: &canvas) {
        shelf.items[safe: $0]
      }
    }
    let sources: String = shelves.compactMap { $0.origin?.service }.filter { $0 != .downloads }.uniqued { $0 }.map(
      \.name
    ).joined(separator: " + ")
    canvas.line(
      [("✿ ", canvas.theme.accent), (sources, canvas.theme.muted)], endingWith: [age(context)],
      in: layout.status.inset(x: 2))
  }

  private var failures: [CatalogError] { shelves.compactMap { $0.pager.failure ?? $0.pager.origin?.failure } }

  /// A time of day and not a count of minutes, which would need a tick.
  private func age(_ context: Context) -> Canvas.Span {
    guard let fetched = shelves.compactMap({ $0.pager.origin?.fetched }).min() else { return ("", .plain) }
    let day: Day = Day(localAt: fetched)
    let moment: String = (day == context.today ? "" : Words.date(day, today: context.today) + " ") + Words.time(fetched)
    guard let failure = failures.first else { return (" updated \(moment)", context.theme.muted) }
    return (" \(failure.isOutage ? "offline" : "can't refresh") · from \(moment)", context.theme.warning)
  }

  private mutating func refresh(_ context: inout Context) {
    nextRefresh = nil
    for index in shelves.indices { shelves[index].refresh(fromStart: true) }
    context.effects.append(.retryPictures)
  }
}
