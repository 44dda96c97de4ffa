import Catalog
import Platform

extension Store {
  private static let marksSQL: String =
    "lead, added, progress, watched_on, rating, viewings, is_on_lists, kind, doubt"
  private static let listedSQL: String = """
    SELECT listing.key, ids, facts, item, \(marksSQL), minutes, services
    FROM listing LEFT JOIN facts ON facts.key = listing.facts LEFT JOIN tags ON tags.key = listing.facts
    """

  func listedEntry(at key: Int) throws -> ListedEntry? {
    try database.first(Self.listedSQL + " WHERE listing.key = ?", key, read: listedEntry(from:))
  }

  func listedEntry(ledBy lead: RecordID) throws -> ListedEntry? {
    try database.first(Self.listedSQL + " WHERE lead = ?", lead.number, read: listedEntry(from:))
  }

  func listedEntry(withID id: ItemID) throws -> ListedEntry? {
    try lead(withID: TitleID(id)).flatMap(listedEntry(ledBy:))
  }

  /// In the order in which they were saved.
  func forEachListedEntry(_ visit: (ListedEntry) throws -> Void) throws {
    let keys: [Int] = try database.integers("SELECT key FROM listing ORDER BY created")
    for key in keys {
      if let listed = try listedEntry(at: key) { try visit(listed) }
    }
  }

  /// Reads no JSON, so it is quick enough for every card on the screen.
  func marks(ledBy lead: RecordID) throws -> Marks? {
    try database.first("SELECT \(Self.marksSQL) FROM listing WHERE lead = ?", lead.number) {
      try marks(from: $0, startingAt: 0)
    }
  }

  /// A title's name and year, even if it is deleted.
  func name(of title: RecordID) throws -> String {
    let name: String? = try database.first("SELECT name, year FROM titles WHERE id = ?", title.number) { row in
      row.text(0).singleLine + (row.optionalInteger(1).map { " (\($0))" } ?? "")
    }
    return name ?? "A title that has not arrived yet"
  }

  func count() throws -> Int { try database.integer("SELECT count(*) FROM listing") ?? 0 }

  func countOfFilledIn() throws -> Int {
    try database.integer("SELECT count(*) FROM listing INDEXED BY listing_filled WHERE NOT is_lacking") ?? 0
  }

  private func listedEntry(from row: Database.Row) throws -> ListedEntry {
    guard let lead = try title(row.recordID(4)) else { throw StoreError.Reason.damaged }
    let ids: [TitleID] = [TitleID](stored: row.value(1)) ?? []
    var factsKey: Int? = row.optionalInteger(2)
    let facts: Item? = factsKey.flatMap { _ in CacheCoding.item(from: row.bytes(3)) }
    // Facts that cannot be read count as none, so that they are fetched again.
    if facts == nil { factsKey = nil }
    return ListedEntry(
      key: row.integer(0), lead: lead.id, ids: ids, item: ListedEntry.item(ids: ids, lead: lead, facts: facts),
      marks: try marks(from: row, startingAt: 4), factsKey: factsKey, minutes: row.optionalInteger(13),
      services: String(stored: row.value(14)))
  }

  /// Reads the columns of `marksSQL`.
  private func marks(from row: Database.Row, startingAt first: Int32) throws -> Marks {
    let lead: RecordID = row.recordID(first)
    let state: Entry.WatchState = Entry.WatchState(rawValue: row.integer(first + 2)) ?? .toWatch
    var marks = Marks(
      added: row.date(first + 1), isWatched: state.isWatched, watchedOn: Day(stored: row.value(first + 3)),
      rating: row.optionalInteger(first + 4), isToWatch: state.isToWatch)
    marks.viewings = row.integer(first + 5)
    marks.doubt = Doubt(stored: row.value(first + 8))
    if row.flag(first + 6) { marks.lists = try listNames(ofEntryLedBy: lead) }
    if row.text(first + 7) == Kind.tv.rawValue { marks.show = try showSummary(ledBy: lead) }
    // An episode may have aired since the row was written.
    if let show = marks.show, marks.isWatched, marks.viewings == 0, !show.hasSeenAllAired {
      marks.isWatched = false
      marks.isToWatch = false
    }
    return marks
  }
}
