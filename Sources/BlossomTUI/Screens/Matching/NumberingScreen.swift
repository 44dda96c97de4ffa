import Catalog
import Library
import Platform
import Settings

/// Asks how a show's episodes lie: where a file's season starts, and which order the show is followed in.
struct NumberingScreen: Screen {
  enum Choice: Equatable {
    case shift(UnplacedSeason)
    /// Nil for the usual one.
    case order(EpisodeOrder?)
    case anotherShow
    case keep
  }

  private static let episodesInAPage: Int = 10

  let show: Item
  private(set) var record: TitleRecord = .init()
  /// Nil until it has come.
  private(set) var orders: OrdersJob.Answer?
  private(set) var position: ListPosition = .init()
  private var chosenOrder: OrderJob?
  /// For each season that the user has stepped, its place among `episodes`.
  private var starts: [Int: Int] = [:]

  init(_ show: Item) { self.show = show }

  var misfits: Int { record.progress?.misfits ?? 0 }
  var selected: Choice? { choices[safe: position.index] }

  var choices: [Choice] {
    var choices: [Choice] = record.unplacedSeasons.map(Choice.shift) + [.order(nil)]
    var others: [EpisodeOrder] = []
    if case .success(let found?) = orders { others = found }
    if let current = record.order, !others.contains(where: { $0.id == current.id }) { others.append(current) }
    choices += others.map(Choice.order)
    if misfits > 0 { choices += [.anotherShow, .keep] }
    return choices
  }

  /// Those that a season can start at.
  private var episodes: [Episode] { record.progress?.episodes.filter { !$0.isSpecial } ?? [] }

  func start(of season: UnplacedSeason) -> Episode? { episodes[safe: place(of: season)] }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    var all: [Subscription<Self>] = record.subscriptions(at: \Self.record, context)
    if orders == nil { all.append(Subscription(OrdersJob(show: show)) { screen, answer, _ in screen.orders = answer }) }
    if let chosenOrder { all.append(Subscription(chosenOrder) { $0.follow($1, &$2) }) }
    return all
  }

  func handler(for action: Action) -> Handler? {
    switch action {
    case .open: { screen, context in screen.choose(&context) }
    case .keep where misfits > 0: { screen, context in screen.keep(&context) }
    case .refresh: { screen, _ in screen.retry() }
    case _ where action.isMove: { screen, context in screen.move(action, context) }
    default: nil
    }
  }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(_, let index) = spot else { return false }
    return position.select(index)
  }

  mutating func settle(_ context: inout Context) {
    record.settle(show, detailed: show, context)
    position.settle(count: choices.count, columns: 1, lines: max(1, listArea(context).height))
  }

  /// Until the user steps it, a season goes on from the furthest episode that is watched.
  private func place(of season: UnplacedSeason) -> Int {
    starts[season.number] ?? episodes.firstIndex { $0.id == record.progress?.summary.next?.id } ?? 0
  }

  private mutating func retry() {
    orders = nil
    record.retry()
  }

  private mutating func move(_ action: Action, _ context: Context) {
    guard action != .up && action != .down, case .shift(let season) = selected else {
      position.move(action, count: choices.count, columns: 1, lines: listArea(context).height)
      return
    }
    var start = ListPosition(index: place(of: season))
    start.move(action, count: episodes.count, columns: 1, lines: Self.episodesInAPage)
    starts[season.number] = start.index
  }

  private mutating func choose(_ context: inout Context) {
    switch selected {
    case .shift(let season):
      guard let start = start(of: season) else { return }
      context.apply(.shiftSeason(show, season.number, startingAt: start.reference))
      starts = [:]
    case .order(let order?): chosenOrder = OrderJob(id: order.id)
    case .order(nil): set(nil, &context)
    case .anotherShow: context.pageToOpen = .match(show, goesOn: false)
    case .keep: keep(&context)
    case nil: break
    }
  }

  private mutating func follow(_ answer: OrderJob.Answer, _ context: inout Context) {
    chosenOrder = nil
    switch answer {
    case .success(let order?): set(order, &context)
    case .success(nil): context.warn(Words.ordersNeedTMDB)
    case .failure(let error): context.warn(error.description)
    }
  }

  private mutating func set(_ order: EpisodeOrder?, _ context: inout Context) {
    var subject = Subject(show)
    subject.episodes = record.episodes
    context.apply(.setOrder(subject, order))
    chosenOrder = nil
    starts = [:]
  }

  private func keep(_ context: inout Context) {
    context.apply(.keepAsTheyAre([show]))
    context.closesPage = true
  }
}
