import Catalog
import Platform

/// An entry as a list shows it: one row of `listing`, with what a service said of it.
struct ListedEntry {
  fileprivate static let selectSQL: String = """
    SELECT listing.key, lead, ids, name, year, added, progress, watched_on, rating, facts, item
    FROM listing LEFT JOIN facts ON facts.key = listing.facts
    """

  let key: Int
  let lead: RecordID
  let ids: [TitleID]
  let item: Item
  let marks: Marks
  /// Where its facts, details and pictures are in the cache.
  let factsKey: Int?

  var standing: Item.Standing { item.standing }

  var saved: SavedItem { SavedItem(item: item, marks: marks) }

  /// The item to show for an entry. Its ids come from the records, since the facts may outlive a guess.
  static func item(ids: [TitleID], name: String, year: Int?, lead: RecordID, facts: Item?) -> Item {
    guard var item = facts else { return Item(bare: ids, name: name, year: year, fallback: lead.ownItemID(.movie)) }
    let inFactsOrder: [ItemID] = item.aliases.filter { ids.contains(TitleID($0)) }
    let others: [ItemID] = ids.without(item.titleIDs).compactMap(\.itemID)
    item.aliases = inFactsOrder + others
    item.year = item.year ?? year
    return item
  }
}

extension Store {
  func listedEntry(at key: Int) throws -> ListedEntry? {
    try database.all(ListedEntry.selectSQL + " WHERE listing.key = ?", key, read: listedEntry(from:)).first
  }

  func listedEntry(ledBy lead: RecordID) throws -> ListedEntry? {
    try database.all(ListedEntry.selectSQL + " WHERE lead = ?", lead.number, read: listedEntry(from:)).first
  }

  func listedEntry(withID id: ItemID) throws -> ListedEntry? {
    try lead(withID: TitleID(id)).flatMap(listedEntry(ledBy:))
  }

  /// In the order in which they were saved.
  func forEachListedEntry(_ visit: (ListedEntry) throws -> Void) throws {
    let keys: [Int] = try database.all("SELECT key FROM listing ORDER BY created") { $0.integer(0) }
    for key in keys {
      if let listed = try listedEntry(at: key) { try visit(listed) }
    }
  }

  func standings(ofEntriesLedBy leads: Set<RecordID>) throws -> [Item.Standing] {
    var standings: [Item.Standing] = []
    try database.forEach("SELECT lead, standing FROM listing") { row in
      guard leads.contains(RecordID(row.integer(0))) else { return }
      standings.append(Item.Standing(rawValue: row.integer(1)) ?? .placeholder)
    }
    return standings
  }

  /// Reads no JSON, so it is quick enough for every card on the screen.
  func marks(ledBy lead: RecordID) throws -> Marks? {
    try database.all("SELECT added, progress, watched_on, rating FROM listing WHERE lead = ?", lead.number) {
      marks(from: $0, startingAt: 0)
    }.first
  }

  private func listedEntry(from row: Database.Row) -> ListedEntry {
    let lead = RecordID(row.integer(1))
    let ids: [TitleID] = [TitleID](stored: row.value(2)) ?? []
    var factsKey: Int? = row.optionalInteger(9)
    let facts: Item? = factsKey.flatMap { _ in CacheCoding.item(from: row.bytes(10)) }
    // Facts that cannot be read count as none, so that they are fetched again.
    if facts == nil { factsKey = nil }
    let item: Item = ListedEntry.item(
      ids: ids, name: row.text(3), year: row.optionalInteger(4), lead: lead, facts: facts)
    return ListedEntry(
      key: row.integer(0), lead: lead, ids: ids, item: item, marks: marks(from: row, startingAt: 5), factsKey: factsKey)
  }

  private func marks(from row: Database.Row, startingAt first: Int32) -> Marks {
    let progress = Entry.Progress(rawValue: row.integer(first + 1))
    return Marks(
      added: row.date(first), isWatched: progress != .toWatch, watchedOn: Day(stored: row.value(first + 2)),
      rating: row.optionalInteger(first + 3), isToWatch: progress != .watched)
  }
}
