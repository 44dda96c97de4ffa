import Catalog
import Platform

/// All the owned titles, as much of each as filtering and sorting need. It is kept until the shelf or the store changes.
final class OwnedListing {
  struct Line {
    /// Its key on the shelf, and the lead of its entry if it is saved.
    let title: Int
    let lead: RecordID?
    let sortName: String
    let year: Int?
    /// When its newest video was found.
    let found: Date
    let average: Int?
    let minutes: Int?
    var rating: Int?
    var watchedOn: Day?
  }

  /// It begins with the columns of a row of `FilterTable`.
  private static let titlesSQL: String = """
    SELECT key, 0, kind, \(Item.Standing.live.rawValue), year, minutes, average, NULL, 0, 0,
      sort_name || ' ' || other_names, language, genres, makers, players, NULL,
      ids, sort_name, (SELECT max(found) FROM videos WHERE title = titles.key AND is_gone = 0) AS found
    FROM titles WHERE found NOT NULL ORDER BY sort_name, year, key
    """

  let revision: Int?
  /// From A to Z. The table has a row for each.
  private(set) var lines: [Line] = []
  private(set) var table: FilterTable = .init()
  private(set) var leads: Set<Int> = []

  init(of shelf: Shelf, beside store: Store) throws {
    revision = try shelf.revision()
    try shelf.database.forEach(Self.titlesSQL) { row in
      let lead: RecordID? = try Self.lead(of: row, on: shelf, in: store)
      var line = Line(
        title: row.integer(0), lead: lead, sortName: row.text(17), year: row.optionalInteger(4), found: row.date(18),
        average: row.optionalInteger(6), minutes: row.optionalInteger(5))
      if let lead {
        guard leads.insert(lead.number).inserted else { return }
        try store.database.forEach("SELECT rating, watched_on FROM listing WHERE lead = ?", [lead.number]) { saved in
          line.rating = saved.optionalInteger(0)
          line.watchedOn = Day(stored: saved.value(1))
        }
      }
      try table.append(owned: row, ledBy: lead, in: store)
      lines.append(line)
    }
  }

  /// The lines that a filter finds, in its order, and how many more might fit.
  func find(_ filter: Filter, in store: Store) throws -> (lines: [Line], unknown: Int) {
    let verdicts: [FilterTable.Verdict] = try table.verdicts(on: filter.terms, in: store)
    let inView: [Int] = lines.indices.filter {
      filter.progress == .all || table.rows[$0].isWatched == (filter.progress == .watched)
    }
    let found: [Line] = inView.filter { verdicts[$0].isFound }.map { lines[$0] }
    return (Self.sorted(found, by: filter), inView.count { verdicts[$0] == .unknown })
  }

  /// Only a title that shares a name with a saved one is worth decoding, to see whether it is that one.
  private static func lead(of row: Database.Row, on shelf: Shelf, in store: Store) throws -> RecordID? {
    if let lead = try store.lead(withAnyOf: [TitleID](stored: row.value(16)) ?? []) { return lead }
    guard try store.database.hasRow("SELECT 1 FROM listing WHERE sort_name = ? LIMIT 1", row.text(17)) else {
      return nil
    }
    return try shelf.item(ofTitle: row.integer(0)).flatMap(store.lead(recognising:))
  }

  private static func sorted(_ lines: [Line], by filter: Filter) -> [Line] {
    func sorted<Key: Comparable>(rising: Bool = false, on key: (Line) -> Key?) -> [Line] {
      let known: [(key: Key, line: Line)] = lines.compactMap { line in key(line).map { ($0, line) } }
      let isRising = rising != filter.isReversed
      return known.sorted { isRising ? $0.key < $1.key : $0.key > $1.key }.map(\.line) + lines.filter { key($0) == nil }
    }
    return switch filter.order {
    case .name, .services, .place: if filter.isReversed { lines.reversed() } else { lines }
    case .added: sorted(on: \.found)
    case .year: sorted(on: \.year)
    case .minutes: sorted(rising: true, on: \.minutes)
    case .watched: sorted(on: \.watchedOn)
    case .publicRating: sorted(on: \.average)
    case .ownRating: sorted(on: \.rating)
    case .rating: sorted { line in line.rating.map { $0 * 1000 } ?? line.average }
    }
  }
}

extension Store {
  /// Nil where there is no shelf.
  func ownedListing() throws -> OwnedListing? {
    try onShelf { shelf in
      try dropOldCache()
      if let kept = filterCache?.owned, try kept.revision == shelf.revision() { return kept }
      let listing = try OwnedListing(of: shelf, beside: self)
      filterCache?.owned = listing
      return listing
    }
  }

  /// An owned title as a list shows it.
  func listed(_ line: OwnedListing.Line) throws -> SavedItem? {
    if let saved = try line.lead.flatMap(listedEntry(ledBy:))?.saved { return saved }
    guard let item = try onShelf({ try $0.item(ofTitle: line.title) }) else { return nil }
    return SavedItem(unsaved: item, found: line.found, minutes: line.minutes)
  }
}
