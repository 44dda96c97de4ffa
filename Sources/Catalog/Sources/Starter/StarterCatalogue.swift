import Platform

extension Service {
  package static let starter: Service = .init(
    name: "Starter catalogue",
    shortName: "Starter",
    credit: "The starter catalogue's facts and synopses are model-written.",
    isBuiltIn: true,
    idSource: .starter,
    kinds: [.movie, .tv]
  )
}

/// Well-known films and series that are built into the binary. It invents no rating, chart or release.
struct StarterCatalogue: CatalogSource {
  static let films: [Item] = items(in: filmTable, kind: .movie)
  static let series: [Item] = items(in: seriesTable, kind: .tv)

  /// The kinds that it has lists of. Saved starter titles open whatever this says.
  let lists: [Kind]

  var service: Service { .starter }

  func heading(for listing: Listing) -> String? {
    // Upcoming stands in for the schedule of shows.
    let kind: Kind = if listing == .upcoming { .tv } else { listing.kind }
    guard lists.contains(kind) else { return nil }
    return switch listing {
    case .trendingMovies: "Films to Start With"
    case .trendingTV: "Series to Start With"
    case .topMovies: "Films Through the Years"
    case .topTV: "Series Through the Years"
    case .upcoming: "Next Anniversaries"
    case .selection(let selection) where selection.goesByCards: selection.heading
    case .search: "Results"
    default: nil
    }
  }

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) -> SourceBatch {
    let titles: [Item] = Self.titles(of: listing.kind)
    return switch listing {
    case .topMovies, .topTV: SourceBatch(items: titles.sorted { $0.year ?? 0 < $1.year ?? 0 })
    case .upcoming: SourceBatch(items: Self.anniversaries(after: fetch.today))
    case .selection(let selection): SourceBatch(items: titles.filter(selection.admits))
    case .search(let text, _, let year):
      SourceBatch(items: Self.search(titles.filter { year == nil || $0.year == year }, for: text))
    default: SourceBatch(items: titles)
    }
  }

  func knows(_ id: ItemID) -> Bool { id.source == .starter }

  func detail(of id: ItemID, using fetch: Fetcher) throws(CatalogError) -> Detail {
    let titles: [Item] = Self.titles(of: id.kind)
    let title: Item = try found(titles.first { $0.id == id })
    func likeness(_ other: Item) -> Int {
      let sharedGenres: Int = other.genres.count(where: title.genres.contains)
      let sameMaker: Int = if other.byline == title.byline { 3 } else { 0 }
      return sharedGenres + sameMaker
    }
    var detail = Detail(title)
    detail.makers = Self.names(in: title.byline ?? "")
    detail.similar = Array(
      titles.filter { $0.id != id && likeness($0) > 0 }.sorted { likeness($0) > likeness($1) }.prefix(12))
    return detail
  }

  private static func titles(of kind: Kind) -> [Item] {
    if kind == .tv { series } else { films }
  }

  /// Names that hold every word come first, then titles by a maker of that name.
  private static func search(_ titles: [Item], for text: String) -> [Item] {
    let words: [Substring] = text.folded.split(separator: " ")
    func matches(_ field: String?) -> Bool {
      guard let folded = field?.folded else { return false }
      return words.allSatisfy { folded.contains($0) }
    }
    return (titles.filter { matches($0.name) } + titles.filter { matches($0.byline) }).uniqued(by: \.id)
  }

  private static func anniversaries(after today: Day) -> [Item] {
    let titles: [Item] = (films + series).compactMap { title in
      guard let release = title.date else { return nil }
      // 29 February comes round only every fourth year.
      let days: [Day] = (0...4).compactMap { Day(year: today.year + $0, month: release.month, day: release.day) }
      guard let next = days.first(where: { $0 > today }) else { return nil }
      var title: Item = title
      title.date = next
      title.note = "Turns \(next.year - release.year)"
      return title
    }
    return titles.sorted { $0.date ?? today < $1.date ?? today }
  }

  private static func names(in list: String) -> [String] { list.split(separator: ",").map { String($0).trimmed } }

  private static func items(in table: String, kind: Kind) -> [Item] {
    // Split as bytes, which is several times quicker, since this is on the way to the first frame.
    table.utf8.split(separator: 0x0A).compactMap { line in
      let fields: [String] = line.split(separator: UInt8(ascii: "|")).map { String(Substring($0)) }
      guard fields.count == 6 else { return nil }
      var title = Item(id: ItemID(.starter, kind, fields[0]), name: fields[1], year: Int(fields[2].prefix(4)))
      title.date = Day(fields[2])
      title.genres = names(in: fields[3])
      title.byline = names(in: fields[4]).joined(separator: ", ")
      title.overview = fields[5]
      return title
    }
  }
}
