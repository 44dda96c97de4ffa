import Catalog
import Platform

/// All that a filter reads of some titles, packed so that 50,000 can be gone through at each key.
struct FilterTable {
  struct Row {
    /// The key of its row in `listing`, and the lead of its entry. Both are nil for what is not saved.
    var key: Int?
    var lead: Int?
    var kind: Kind
    /// False for an imported row that no service has described.
    var isDescribed: Bool
    var year: Int?
    var minutes: Int?
    /// In thousandths.
    var rating: Int?
    var ownRating: Int?
    var isWatched: Bool = false
    var isInDoubt: Bool = false
    /// The whole library's table leaves this out, since it outlasts changes to the shelf.
    var isOwned: Bool = false
    /// Where each of its texts starts. Nil if that is not known.
    var names: Int?
    var language: Int?
    var genres: Int?
    var makers: Int?
    var players: Int?
    var streams: Int?
  }

  private static let selectSQL: String = """
    SELECT listing.key, lead, kind, standing, year, minutes, average, rating, progress, doubt IS NOT NULL,
      sort_name || ' ' || other_names, language, genres, makers, players, streams
    FROM listing LEFT JOIN tags ON tags.key = facts
    """

  private(set) var rows: [Row] = []
  /// Each text ends in a zero.
  private(set) var texts: Bytes = []
  /// No row is added once the table has judged any.
  let recentWords: RecentWords = .init()

  init() {}

  /// The whole library, in the order of its keys.
  init(of store: Store) throws {
    try store.database.forEach(Self.selectSQL + " ORDER BY listing.key") { stored in
      let row = read(stored)
      rows.append(row)
    }
  }

  /// Adds a title from a service's list, with all that the library knows of it.
  mutating func append(_ item: Item, detail: Detail?, in store: Store) throws {
    var saved: Row?
    if let lead = try store.lead(recognising: item) {
      try store.database.forEach(Self.selectSQL + " WHERE lead = ?", [lead.number]) { saved = read($0) }
    }
    append(item, detail: detail, saved: saved)
  }

  /// Adds a title from the shelf. If it is saved, the library may know more of it.
  mutating func append(owned stored: Database.Row, ledBy lead: RecordID?, in store: Store) throws {
    var saved: Row?
    if let lead {
      try store.database.forEach(Self.selectSQL + " WHERE lead = ?", [lead.number]) { saved = read($0) }
    }
    var row: Row = read(stored)
    if let saved {
      // The library has no details of a title until it has been filled in.
      if saved.players != nil { row = saved }
      row.lead = saved.lead
      row.ownRating = saved.ownRating
      row.isWatched = saved.isWatched
    }
    row.isOwned = true
    rows.append(row)
  }

  mutating func markLastRow(asOwned isOwned: Bool) { rows[rows.count - 1].isOwned = isOwned }

  /// What the library keeps of it stands in for its details, if there are none.
  mutating func append(_ item: Item, detail: Detail?, saved: Row? = nil) {
    var row = saved ?? Row(kind: item.kind, isDescribed: true)
    let tags = detail.map(Tags.init) ?? Tags(item)
    row.year = item.year ?? row.year
    row.rating = item.ratingInThousandths ?? row.rating
    row.names = add("\(item.name.folded) \(item.otherNames)")
    if detail != nil || row.players == nil {
      row.minutes = detail?.minutes
      row.language = add(detail?.language)
      row.genres = add(tags.genres)
      row.makers = add(tags.makers)
      row.players = add(tags.players)
      row.streams = add(tags.streams)
    }
    rows.append(row)
  }

  /// The place of the row that has this key, in the table of the whole library.
  func place(ofKey key: Int) -> Int? {
    var low = 0
    var high = rows.count
    while low < high {
      let middle: Int = (low + high) / 2
      if rows[middle].key ?? 0 < key { low = middle + 1 } else { high = middle }
    }
    return rows[safe: low]?.key == key ? low : nil
  }

  /// Reads a row of `selectSQL`, and adds its texts to the table's.
  private mutating func read(_ stored: Database.Row) -> Row {
    var row = Row(
      key: stored.integer(0), lead: stored.integer(1), kind: Kind(rawValue: stored.text(2)) ?? .movie,
      isDescribed: stored.integer(3) != Item.Standing.placeholder.rawValue, year: stored.optionalInteger(4),
      minutes: stored.optionalInteger(5), rating: stored.optionalInteger(6), ownRating: stored.optionalInteger(7),
      isWatched: Entry.WatchState(rawValue: stored.integer(8))?.isWatched == true, isInDoubt: stored.flag(9))
    row.names = add(stored, 10)
    row.language = add(stored, 11)
    row.genres = add(stored, 12)
    row.makers = add(stored, 13)
    row.players = add(stored, 14)
    row.streams = add(stored, 15)
    return row
  }

  private mutating func add(_ stored: Database.Row, _ column: Int32) -> Int? {
    stored.isNull(column) ? nil : add(bytes: stored.contents(column))
  }

  private mutating func add(_ text: String?) -> Int? { text.map { add(bytes: $0.utf8) } }

  private mutating func add(bytes: some Collection<UInt8>) -> Int {
    let start = texts.count
    texts.append(contentsOf: bytes)
    texts.append(0)
    return start
  }
}

extension Item {
  /// Folded. A filter's bare words are looked for in these as in its name.
  var otherNames: String {
    [originalName, kind.isTitle ? nil : byline].compactMap(\.self).joined(separator: " ").folded
  }

  var ratingInThousandths: Int? { rating.flatMap { Int(exactly: ($0 * 1000).rounded()) } }
}
