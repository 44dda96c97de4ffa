import Catalog
import Library
import Platform
import Settings
import Terminal

/// Downloads' My Year view: the charts of one year or of all time, under a line of totals.
struct StatsScreen: DownloadsPage {
  private enum Period: Equatable {
    /// The latest year with viewings, until the library has said which that is.
    case latest
    case year(Int)
    case allTime
  }

  /// What `headline` and `charts` were laid out for.
  private struct Shape: Equatable {
    let size: Size
    let today: Day
  }

  private var period: Period = .latest
  private var terms: FilterTerms = .init()
  private var latestYear: LiveQuery<LatestYearQuery> = .init()
  private var query: LiveQuery<StatsQuery> = .init()
  private var stats: Stats?
  private var shape: Shape?
  private var headline: [ChartLine] = []
  private var charts: [ChartLine] = []
  private var scroll: Int = 0
  /// How many lines of the charts show at once.
  private var room: Int = 0

  var place: String {
    guard charts.count > room else { return "" }
    return scroll + room < charts.count ? "  more ↓" : "  more ↑"
  }

  func subscriptions(_ context: Context) -> [Subscription<Self>] {
    let opening: [Subscription<Self>] = latestYear.subscriptions(at: \Self.latestYear) { screen, year, _ in
      screen.period = year.map(Period.year) ?? .allTime
    }
    return opening
      + query.subscriptions(at: \Self.query) { screen, stats, _ in
        screen.stats = stats
        screen.shape = nil
      }
  }

  func hints(_ context: Context) -> [Hint] {
    guard failure == nil else { return [.retry] }
    let years: [Hint] = periods.count > 1 ? [Hint([.left, .right], "year, all time")] : []
    return years + (charts.count > room ? [Hint([.down, .up], "scroll")] : [])
  }

  func handler(for action: Action) -> Handler? {
    guard action.isMove else { return nil }
    return { screen, _ in screen.move(action) }
  }

  func draw(on canvas: inout Canvas, isFocused: Bool, _ context: Context) {
    if let failure {
      let retry = Words.retry(key: context.keys[.refresh])
      return canvas.message(failure.description, retry, symbol: .problem, in: context.body)
    }
    guard stats != nil else { return canvas.message(Words.loading, in: context.body) }
    let area = context.body.inset(x: 2)
    for (offset, line) in (headline + charts.dropFirst(scroll).prefix(room)).enumerated() {
      canvas.spans(line.pieces.map { ($0.text, canvas.theme.style(for: $0.ink)) }, in: area.line(offset))
    }
    guard let width = headline.first?.pieces.first?.text.columns else { return }
    canvas.offer(.action(.left), at: Rect(x: area.x, y: area.y, width: 2, height: 1))
    canvas.offer(.action(.right), at: Rect(x: area.x + width - 2, y: area.y, width: 2, height: 1))
  }

  mutating func narrow(to wanted: FilterTerms) { terms = wanted }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool { false }

  mutating func settle(_ context: inout Context) {
    switch period {
    case .latest: latestYear.ask(LatestYearQuery(), context)
    case .year(let year): query.ask(StatsQuery(year: year, terms: terms), context)
    case .allTime: query.ask(StatsQuery(year: nil, terms: terms), context)
    }
    layOut(context)
    room = max(0, context.body.height - headline.count)
    scroll = scroll.clamped(0, charts.count - room)
  }

  private var failure: StoreError? { query.failure ?? latestYear.failure }

  /// In order, with all time last. The year that shows stays among them even if a filter has emptied it.
  private var periods: [Period] {
    var years = Set<Int>(stats.map { Array($0.years.keys) } ?? [])
    if case .year(let year) = period { years.insert(year) }
    return years.sorted().map(Period.year) + [.allTime]
  }

  private mutating func layOut(_ context: Context) {
    let wanted = Shape(size: context.body.size, today: context.today)
    guard let stats, shape != wanted else { return }
    shape = wanted
    let sheet = StatsSheet(
      stats, width: wanted.size.width - 4, isTall: wanted.size.height >= 30, today: wanted.today,
      isUnicode: context.theme.isUnicode, hasTints: context.theme.depth >= .indexed256)
    headline = sheet.headline(after: periods.count > 1 ? "‹ \(sheet.period) ›" : sheet.period)
    charts = sheet.charts
  }

  private mutating func move(_ action: Action) {
    switch action {
    case .left where stats != nil: period = periods.cycling(from: period, by: -1)
    case .right where stats != nil: period = periods.cycling(from: period, by: 1)
    case .up: scroll -= 3
    case .down: scroll += 3
    case .pageUp: scroll -= room
    case .pageDown: scroll += room
    case .first: scroll = 0
    case .last: scroll = charts.count
    default: break
    }
  }
}
