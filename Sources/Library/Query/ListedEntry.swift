import Catalog
import Platform

/// An entry as a list shows it: one row of `listing`, with what a service said of it.
struct ListedEntry {
  fileprivate static let marksSQL: String =
    "lead, added, progress, watched_on, rating, viewings, is_on_lists, kind, doubt"
  fileprivate static let selectSQL: String = """
    SELECT listing.key, ids, facts, item, \(marksSQL), minutes, services
    FROM listing LEFT JOIN facts ON facts.key = listing.facts LEFT JOIN tags ON tags.key = listing.facts
    """

  let key: Int
  let lead: RecordID
  let ids: [TitleID]
  let item: Item
  let marks: Marks
  /// Where its facts, details and pictures are in the cache.
  let factsKey: Int?
  let minutes: Int?
  let services: String?

  var standing: Item.Standing { item.standing }

  var saved: SavedItem { SavedItem(item: item, marks: marks, minutes: minutes, services: services) }

  /// The item to show for an entry. Its ids come from the records, since the facts may outlive a guess.
  static func item(ids: [TitleID], lead: Title, facts: Item?) -> Item {
    guard var item = facts else { return lead.item(under: ids) }
    let inFactsOrder: [ItemID] = item.aliases.filter { ids.contains(TitleID($0)) }
    let others: [ItemID] = ids.without(item.titleIDs).compactMap(\.itemID)
    item.aliases = inFactsOrder + others
    item.year = item.year ?? lead.year
    if lead.isAmbiguous && item.standing == .placeholder { item.isAmbiguous = true }
    return item
  }
}

extension Store {
  func listedEntry(at key: Int) throws -> ListedEntry? {
    try database.first(ListedEntry.selectSQL + " WHERE listing.key = ?", key, read: listedEntry(from:))
  }

  func listedEntry(ledBy lead: RecordID) throws -> ListedEntry? {
    try database.first(ListedEntry.selectSQL + " WHERE lead = ?", lead.number, read: listedEntry(from:))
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
    try database.first("SELECT \(ListedEntry.marksSQL) FROM listing WHERE lead = ?", lead.number) {
      try marks(from: $0, startingAt: 0)
    }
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
