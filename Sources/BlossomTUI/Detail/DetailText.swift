import Catalog
import Library
import Platform
import Terminal

/// The scrolling text of a detail page, wrapped into lines.
struct DetailText {
  private static let labelWidth: Int = 10

  private(set) var lines: [[Canvas.Span]] = []
  private let width: Int
  private let theme: Theme

  init(_ screen: DetailScreen, width: Int, isSpacious: Bool, _ context: Context) {
    self.width = width
    theme = context.theme
    let item: Item = screen.item
    let detail: Detail? = screen.detail
    if let failure = screen.failure { add("\(failure) \(Words.retry(key: context.keys[.refresh]))", theme.warning) }
    if let tagline = detail?.tagline { add(tagline, Style(.standard, [.italic, .dim])) }
    if isSpacious { addGap() }
    if !item.overview.isEmpty {
      add(item.overview, .plain)
    } else if item.kind.isTitle && !screen.isLoading {
      add(item.id.source == .local ? Words.notMatched : Words.noOverview, theme.muted)
    }
    addGap()
    addFacts(of: item, detail, context)
    if let availability = detail?.availability {
      addOffers(availability, mine: context.config.services, isSpacious: isSpacious)
    }
    if screen.isLoading && detail == nil { add(Words.loading, theme.muted) }
    while lines.last?.isEmpty == true { lines.removeLast() }
  }

  private mutating func addFacts(of item: Item, _ detail: Detail?, _ context: Context) {
    func day(_ day: Day?) -> String? {
      guard let day else { return nil }
      guard day >= context.today else { return Words.date(day) }
      return Words.date(day) + " · " + Words.daysToGo(context.today.days(until: day))
    }
    switch item.kind {
    case .movie, .tv:
      add(item.kind == .tv ? "Creator" : "Director", item.byline)
      add("Cinemas", day(detail?.cinemaDate))
      add("Digital", day(detail?.digitalDate))
      if detail?.cinemaDate == nil { add(item.kind == .tv ? "Premiere" : "Release", day(item.date)) }
      if let next = detail?.nextEpisode, next.date >= context.today {
        add("Next", "\(next.label) · \(day(next.date) ?? "")")
      }
    case .video:
      add("Source", "YouTube")
    case .photo:
      add("Credit", "Photo by \(item.byline ?? "an unnamed photographer") on Pexels")
    case .song:
      add("Album", item.note)
      add("Release", day(item.date))
      if item.mediaURL != nil { add("Preview", Words.previewCredit) }
    case .episode, .season: add("Aired", day(item.date))
    case .person: break
    }
    if let marks = context.library.marks[item.id] {
      add("Saved", Words.date(Day(localAt: marks.added)))
      if marks.isWatched { add("Watched", marks.watchedOn.map { Words.date($0) } ?? "yes") }
      add("You rated", marks.rating.map { "\($0)/10" })
    }
    // The terms of these services ask for a link back.
    if !item.kind.isTitle || item.id.source == .tvmaze, let url = WebAddress.checked(item.url) {
      for part in url.wrapped(to: width) { lines.append([(part, theme.accent.adding(.underline))]) }
    }
  }

  /// The user's own services come first, with a tick.
  private mutating func addOffers(_ offers: Availability, mine: [String], isSpacious: Bool) {
    let own: Set<String> = Set(mine.map(StreamingService.key))
    if isSpacious { addGap() }
    let isOffered: Bool = !(offers.stream + offers.rent + offers.buy).isEmpty
    add("\(Words.offers(in: offers.region, exist: isOffered)), \(Words.providerCredit)", theme.muted)
    for (label, names) in [("Stream", offers.stream), ("Rent", offers.rent), ("Buy", offers.buy)] {
      let subscribed: [String] = names.filter { own.contains(StreamingService.key($0)) }
      let others: [String] = names.filter { !subscribed.contains($0) }
      add(label, subscribed.map { "✓ " + $0 }.joined(separator: "  ").nonEmpty, theme.accent.adding(.bold))
      add(subscribed.isEmpty ? label : "", others.joined(separator: ", ").nonEmpty)
    }
  }

  private mutating func add(_ text: String, _ style: Style) { lines += text.wrapped(to: width).map { [($0, style)] } }

  private mutating func add(_ label: String, _ value: String?, _ style: Style = .plain) {
    for (index, part) in (value?.wrapped(to: width - Self.labelWidth) ?? []).enumerated() {
      let start: String = index == 0 ? label : ""
      lines.append([(start + String(repeating: " ", count: Self.labelWidth - start.count), theme.muted), (part, style)])
    }
  }

  private mutating func addGap() { if lines.last?.isEmpty == false { lines.append([]) } }
}
