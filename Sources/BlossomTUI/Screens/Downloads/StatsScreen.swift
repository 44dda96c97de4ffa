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
    let showsPosters: Bool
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
  /// Nil unless the favourites have a row of posters, which stands above the charts and scrolls with them.
  private var posters: CardLayout?
  private var scroll: Int = 0
  /// How many lines show at once below the headline.
  private var room: Int = 0

  var place: String {
    guard height > room else { return "" }
    return scroll + room < height ? "  more ↓" : "  more ↑"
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
    return years + (height > room ? [Hint([.down, .up], "scroll")] : [])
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
    draw(headline, on: &canvas, in: area)
    let below: Rect = area.dropping(top: headline.count)
    let page = Rect(x: below.x, y: below.y - scroll, width: below.width, height: height)
    canvas.clipped(to: below) { canvas in
      drawFavourites(on: &canvas, in: page.dropping(top: 1))
      draw(charts, on: &canvas, in: page.dropping(top: postersHeight))
    }
    guard let width = headline.first?.pieces.first?.text.columns else { return }
    canvas.offer(.action(.left), at: Rect(x: area.x, y: area.y, width: 2, height: 1))
    canvas.offer(.action(.right), at: Rect(x: area.x + width - 2, y: area.y, width: 2, height: 1))
  }

  mutating func narrow(to wanted: FilterTerms) { terms = wanted }

  mutating func select(_ spot: Spot, _ context: inout Context) -> Bool {
    guard case .card(_, let index) = spot else { return false }
    context.open(stats?.favourites[safe: index].map { Pick(item: $0.item) })
    return false
  }

  mutating func settle(_ context: inout Context) {
    switch period {
    case .latest: latestYear.ask(LatestYearQuery(), context)
    case .year(let year): query.ask(StatsQuery(year: year, terms: terms), context)
    case .allTime: query.ask(StatsQuery(year: nil, terms: terms), context)
    }
    layOut(context)
    room = max(0, context.body.height - headline.count)
    scroll = scroll.clamped(0, height - room)
  }

  private var failure: StoreError? { query.failure ?? latestYear.failure }

  /// With a blank line and a heading.
  private var postersHeight: Int { posters.map { $0.height + 2 } ?? 0 }
  private var height: Int { postersHeight + charts.count }

  private func draw(_ lines: [ChartLine], on canvas: inout Canvas, in area: Rect) {
    for (offset, line) in lines.enumerated() {
      canvas.spans(line.pieces.map { ($0.text, canvas.theme.style(for: $0.ink)) }, in: area.line(offset))
    }
  }

  private func drawFavourites(on canvas: inout Canvas, in area: Rect) {
    guard let posters, let favourites = stats?.favourites else { return }
    canvas.text("Favourites", in: area.line(0), canvas.theme.strong)
    canvas.ticksSaved = false
    defer { canvas.ticksSaved = true }
    for (index, saved) in favourites.prefix(posters.columns(in: area.width)).enumerated() {
      let x: Int = posters.left(ofColumn: index, in: area)
      let spot: Spot = .card(section: 0, index: index)
      canvas.card(Card(item: saved.item), posters, x: x, y: area.y + 1, as: spot, isSelected: false)
    }
  }

  /// In order, with all time last. The year that shows stays among them even if a filter has emptied it.
  private var periods: [Period] {
    var years = Set<Int>(stats.map { Array($0.years.keys) } ?? [])
    if case .year(let year) = period { years.insert(year) }
    return years.sorted().map(Period.year) + [.allTime]
  }

  private mutating func layOut(_ context: Context) {
    let wanted = Shape(size: context.body.size, showsPosters: !context.showsTable, today: context.today)
    guard let stats, shape != wanted else { return }
    shape = wanted
    var cards: CardLayout = Row(.movie, context).layout
    cards.captionLines = 2
    posters = if wanted.showsPosters && cards.hasPictures && !stats.favourites.isEmpty { cards } else { nil }
    var sheet = StatsSheet(
      stats, width: wanted.size.width - 4, isTall: wanted.size.height >= 30, today: wanted.today,
      isUnicode: context.theme.isUnicode, hasTints: context.theme.depth >= .indexed256)
    sheet.listsFavourites = posters == nil
    headline = sheet.headline(after: periods.count > 1 ? "‹ \(sheet.period) ›" : sheet.period)
    charts = sheet.charts
  }

  private mutating func move(_ action: Action) {
    switch action {
    case .left where stats != nil: period = periods.cycling(from: period, by: -1)
    case .right where stats != nil: period = periods.cycling(from: period, by: 1)
    default: scroll = action.scrolling(from: scroll, step: 3, page: room, end: height)
    }
  }
}
