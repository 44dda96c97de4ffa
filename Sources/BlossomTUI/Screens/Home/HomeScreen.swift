import Catalog
import Settings

/// A hero above rows.
struct HomeScreen: Screen {
  private typealias RowChoice = (list: ListChoice, title: String?, filter: String)

  private(set) var rows: RowStack
  private var hero: Hero = .init()
  private var resting: RestingCard = .init()
  /// Until the user moves, the hero follows the selection at once.
  private var hasMoved: Bool = false
  /// Until the user moves, picks or changes something, the selection stays on whichever card comes first.
  private var hasActed: Bool = false
  /// The list that the hero is picked from.
  private let heroRow: Int?
  /// What its rows were made from.
  let settings: (rows: [RowSetting], streaming: StreamingChoice)

  init(_ context: Context) {
    settings = (context.config.rows, context.streaming)
    var chosen = context.config.rows.flatMap { Self.rows(for: $0, context) }
    if chosen.isEmpty { chosen = Self.rows(for: .list(.catalog(.trendingMovies)), context) }
    let lists: [any CardList] = chosen.map { $0.list.makeList(title: $0.title, where: $0.filter, context) }
    let eager = Array(lists.indices.filter { !lists[$0].isUsers }.prefix(RowStack.eagerRows))
    let trending = eager.first { chosen[$0].list == .catalog(.trendingMovies) }
    let titles = lists.indices.filter { lists[$0].kind.isTitle && (lists[$0].isUsers || eager.contains($0)) }
    // Up Next and For You are often empty, and their first title would only stand twice.
    heroRow =
      trending ?? titles.first { ![.upNext, .news].contains(chosen[$0].list) && !(lists[$0] is SuggestionList) }
    rows = RowStack(lists)
  }

  var lists: [any CardList] { rows.lists }
  var changesAtMidnight: Bool { lists.contains { $0.countsDays } }
  var markScope: MarkScope? { rows.isTopFocused ? nil : .cards(settings.streaming) }
  var focusedList: (any CardList)? { rows.focusedList }

  var pick: Pick? {
    guard !rows.isTopFocused else { return hero.item.map { Pick(item: $0) } }
    return rows.focusedList?.pick
  }

  /// The rows of movies and shows speak for the source. The other rows name their own.
  var provenance: [Provenance] {
    let titles: [Provenance] = lists.compactMap { $0.kind.isTitle ? $0.provenance : nil }
    guard titles.isEmpty else { return titles }
    return Array(lists.compactMap { $0.provenance }.prefix(1))
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    rows.subscriptions(at: \Self.rows, context) + resting.subscriptions(at: \Self.resting, context)
  }

  func hints(_ context: Context) -> [Hint] {
    let own: [Hint] = rows.focusedList?.hints ?? [Hint(.open, "choose"), Hint(.download), Hint(.play)]
    return ([.move] + own + [Hint(.find), Hint(.log), Hint(.addToList)]).uniqued(by: \.actions)
  }

  func action(for action: Action) -> Action { action == .open && rows.isTopFocused ? hero.action : action }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .refresh: return { screen, context in screen.refresh(&context) }
    case .random where (rows.focusedList?.count ?? 0) > 0:
      return { screen, context in
        screen.hasActed = true
        screen.rows.pickAtRandom(&context)
      }
    case _ where action.isMove: return { screen, context in screen.move(action, context) }
    default: return nil
    }
  }

  /// Up Next may have come since, above the row that had the focus only for being first.
  mutating func arrive(_ context: inout Context) {
    rows.arrive()
    if !hasMoved { rows.focusFirstRow() }
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(let section, let index) = spot else { return false }
    hasMoved = true
    let wasSelected = rows.select(section: section, index: index)
    guard section == 0 else { return wasSelected }
    return hero.button.select(index) && wasSelected
  }

  mutating func settle(_ context: inout Context) {
    if settings != (context.config.rows, context.streaming) { self = HomeScreen(context) }
    if let heroRow { hero.choose(from: lists[heroRow], &context) }
    if !context.library.pendingChanges.isEmpty { hasActed = true }
    // After a first sync, Up Next would otherwise fill in off the screen.
    if !hasMoved && !hasActed && context.overlay == nil { rows.selectFirstCard() }
    let height = heroHeight(context)
    rows.settle(topHeight: height, context)
    if height > 0 && hasMoved { resting.follow(selected) }
    if height > 0 && !hasMoved { resting.show(selected) }
    context.open(pickedAtRandom: rows.takeRandomPick())
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let height = heroHeight(context)
    let place = context.body.dropping(bottom: context.body.height - height)
    if !place.isEmpty {
      let isWaiting = hero.item == nil && heroList?.progress == .loading
      hero.draw(
        on: &canvas, in: place, selected: resting.card, isFocused: rows.isTopFocused, isWaiting: isWaiting)
    }
    rows.draw(on: &canvas, topHeight: height, context)
  }

  private var selected: Card? { rows.focusedList.flatMap { $0.card(at: $0.position.index) } }
  private var heroList: (any CardList)? { heroRow.map { lists[$0] } }

  private static func rows(for setting: RowSetting, _ context: Context) -> [RowChoice] {
    switch setting {
    case .list(.catalog(.photos), _, _) where !context.secrets.contains(.pexelsAPIKey): return []
    case .list(.catalog(let chart), let title, let filter) where context.config.hidesWatched && chart.kind.isTitle:
      return [(.catalog(chart), title, filter + " is:unwatched")]
    case .list(let list, let title, let filter): return [(list, title, filter)]
    case .playlists:
      var listings = context.config.playlists.map(Listing.playlist)
      if !context.config.videos.isEmpty { listings.append(.videos(context.config.videos)) }
      return listings.map { (.catalog($0), nil, "") }
    }
  }

  private mutating func move(_ action: Action, _ context: Context) {
    hasMoved = true
    if !rows.move(action, topHeight: heroHeight(context), context) { hero.move(action) }
  }

  /// On a row that failed, it retries only those that failed.
  private mutating func refresh(_ context: inout Context) {
    let retriesFailures = rows.focusedList?.progress.hasFailed == true
    for index in lists.indices {
      let progress = lists[index].progress
      let isDue = retriesFailures ? progress.hasFailed : progress != .unstarted
      if isDue { rows.lists[index].refresh(fromStart: false) }
    }
    context.reload()
  }

  private func heroHeight(_ context: Context) -> Int {
    guard hasHero else { return 0 }
    return Hero.height(above: rows.rowHeights(context).max() ?? 0, context)
  }

  /// Its place is kept for as long as its list may still give one.
  private var hasHero: Bool {
    guard hero.item == nil else { return true }
    guard let progress = heroList?.progress else { return false }
    return !progress.hasFailed && progress != .complete
  }
}

/// The card that the selection last rested on. It lags, so that holding an arrow redraws and fetches nothing for it.
struct RestingCard: Subscriber {
  private(set) var card: Card?
  /// The selected card, while it has not rested yet.
  private var arriving: Card?
  private var serial: Int = 0

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    guard arriving != nil else { return [] }
    return [Subscription(Timer.rest(serial: serial)) { resting, _, _ in resting.card = resting.arriving.take() }]
  }

  mutating func show(_ selected: Card?) { card = selected }

  /// Call after every event. Coming to the cards and leaving them shows at once.
  mutating func follow(_ selected: Card?) {
    guard let selected, card != nil, selected.item.id != card?.item.id else {
      card = selected
      arriving = nil
      return
    }
    if selected.item.id != arriving?.item.id { serial += 1 }
    arriving = selected
  }
}
