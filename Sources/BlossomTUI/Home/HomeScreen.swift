import Catalog
import Platform
import Terminal

/// A hero above rows. Section 0 is the hero, and section n is list n - 1.
struct HomeScreen: Screen {
  /// This many rows load side by side at once, and the rest when they come near.
  private static let eagerRows: Int = 4

  private(set) var lists: [any CardList]
  private var hero: Hero = .init()
  /// The list that the hero is picked from.
  private let heroRow: Int?
  private var stack: Stack = .init(focus: 1)

  init(_ context: Context) {
    var rows: [(list: ListChoice, title: String?)] = context.config.rows.flatMap { Self.rows(for: $0, context) }
    if rows.isEmpty { rows = [(.catalog(.trendingMovies), nil)] }
    lists = rows.map { $0.list.makeList(title: $0.title, context) }
    let trending: Int? = rows.prefix(Self.eagerRows).firstIndex { $0.list == .catalog(.trendingMovies) }
    heroRow = trending ?? lists.prefix(Self.eagerRows).firstIndex { $0.kind.isTitle }
  }

  var pick: Pick? {
    guard stack.focus > 0 else { return hero.item.map { Pick(item: $0) } }
    return focusedList?.pick
  }

  var changesAtMidnight: Bool { lists.contains { $0.countsDays } }

  /// The rows of movies and shows speak for the source. The other rows name their own.
  var provenance: [Provenance] {
    let titles: [Provenance] = lists.compactMap { $0.kind.isTitle ? $0.provenance : nil }
    guard titles.isEmpty else { return titles }
    return Array(lists.compactMap { $0.provenance }.prefix(1))
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    lists.indices.flatMap { index in
      lists[index].jobs(context).map { Subscription<Self>(forwarding: $0) { $0.lists[index].deliver($1, &$2) } }
    }
  }

  func hints(_ context: Context) -> [Hint] {
    let own: [Hint] = focusedList?.hints ?? [Hint(.open, "choose"), Hint(.download), Hint(.play)]
    return [.move] + own + [Hint(.find)]
  }

  func action(for action: Action) -> Action { action == .open && stack.focus == 0 ? hero.action : action }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .refresh: return { screen, context in screen.refresh(&context) }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default: return nil
    }
  }

  mutating func arrive(_ context: inout Context) {
    for index in lists.indices { lists[index].arrive() }
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(let section, let index) = spot else { return false }
    let wasFocused: Bool = stack.focus == section
    stack.focus = section
    guard section > 0 else { return hero.button.select(index) && wasFocused }
    return lists[section - 1].position.select(index) && wasFocused
  }

  mutating func settle(_ context: inout Context) {
    if let heroRow { hero.choose(from: lists[heroRow], using: &context.random) }
    let heights: [Int] = heights(context)
    stack.settle(heights: heights, in: context.body)
    let places: [Rect] = stack.places(heights: heights, in: context.body)
    for index in lists.indices {
      let row = Row(lists[index].kind, context)
      lists[index].noteSelection(isFocused: index == stack.focus - 1)
      let count: Int = lists[index].count
      row.settle(&lists[index].position, count: count)
      guard index < Self.eagerRows || stack.isNear(index + 1, at: places[index + 1], in: context.body) else { continue }
      // Until the user moves along a row, a wide screen asks for no more than fills it.
      let position: ListPosition = lists[index].position
      let isUntouched: Bool = position.index == 0 && count > row.columns
      let lastShown: Int = position.first + row.columns - 1
      lists[index].load(near: isUntouched ? 0 : lastShown, visible: row.reach, context)
    }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let places: [Rect] = stack.places(heights: heights(context), in: context.body)
    if !places[0].intersection(context.body).isEmpty {
      let isWaiting: Bool = hero.item == nil && heroList?.progress == .loading
      hero.draw(on: &canvas, in: places[0], isFocused: stack.focus == 0, isWaiting: isWaiting)
    }
    for (index, list) in lists.enumerated() where stack.isNear(index + 1, at: places[index + 1], in: context.body) {
      draw(list, section: index + 1, on: &canvas, in: places[index + 1], context)
    }
  }

  private var focusedList: (any CardList)? { lists[safe: stack.focus - 1] }
  private var heroList: (any CardList)? { heroRow.map { lists[$0] } }

  private static func rows(for setting: RowSetting, _ context: Context) -> [(list: ListChoice, title: String?)] {
    switch setting {
    case .list(.catalog(.photos), _) where !context.secrets.contains(.pexelsAPIKey): return []
    case .list(let list, let title): return [(list, title)]
    case .playlists:
      var listings: [Listing] = context.config.playlists.map(Listing.playlist)
      if !context.config.videos.isEmpty { listings.append(.videos(context.config.videos)) }
      return listings.map { (.catalog($0), nil) }
    }
  }

  private func draw(_ list: some CardList, section: Int, on canvas: inout Canvas, in place: Rect, _ context: Context) {
    let isFocused: Bool = stack.focus == section
    let row = Row(list.kind, context)
    let cards: Rect = place.dropping(top: 1)
    list.drawHeading(
      on: &canvas, in: place.line(0).inset(x: 2), isFocused: isFocused, cardWidth: row.layout.width, keys: context.keys)
    if list.count == 0 { list.drawEmptyState(on: &canvas, in: cards, keys: context.keys) }
    row.draw(count: list.count, list.position, section: section, isFocused: isFocused, on: &canvas, in: cards) {
      list.card(at: $0)
    }
  }

  private mutating func move(_ action: Action, _ context: Context) {
    if stack.move(action, heights: heights(context)) { return }
    guard stack.focus > 0 else { return hero.move(action) }
    let index: Int = stack.focus - 1
    let count: Int = lists[index].count
    Row(lists[index].kind, context).move(&lists[index].position, action, count: count)
  }

  /// On a row that failed, it retries only those that failed.
  private mutating func refresh(_ context: inout Context) {
    let retriesFailures: Bool = focusedList?.progress.hasFailed == true
    for index in lists.indices {
      let progress: ListProgress = lists[index].progress
      let isDue: Bool = retriesFailures ? progress.hasFailed : progress != .unstarted
      if isDue { lists[index].refresh(fromStart: false) }
    }
    context.reload()
  }

  private func heights(_ context: Context) -> [Int] {
    let rows: [Int] = lists.map { Row($0.kind, context).height }
    return [hasHero ? Hero.height(above: rows[0], context) : 0] + rows
  }

  /// Its place is kept for as long as its list may still give one.
  private var hasHero: Bool {
    guard hero.item == nil else { return true }
    guard let progress = heroList?.progress else { return false }
    return !progress.hasFailed && progress != .complete
  }
}
