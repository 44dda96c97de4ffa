import Catalog
import Platform

/// The store's rows. Every call runs inside a transaction that `StoreFile` has begun.
package final class Store {
  let database: Database
  var lastNameList: NameList?
  private let decoder: JSONDecoder = JSONDecoder()
  private let encoder: JSONEncoder = JSONEncoder()

  private static let entries: String =
    "SELECT key, entries.added, watched, watched_on, rating, watch_again, item FROM entries JOIN items USING (key)"

  init(_ database: Database) {
    self.database = database
    encoder.outputFormatting = .withoutEscapingSlashes
  }

  func count() throws -> Int { try database.integer("SELECT count(*) FROM entries") ?? 0 }

  func isEmpty() throws -> Bool { try database.integer("SELECT 1 FROM entries LIMIT 1") == nil }

  /// An IMDb id means one title, whichever kind a source takes it for.
  func key(of id: ItemID) throws -> Int? {
    let sql: String = "SELECT key FROM aliases WHERE id = ?"
    if let key = try database.integer(sql, id.description) { return key }
    guard id.source == .imdb, id.kind.isTitle else { return nil }
    return try database.integer(sql, ItemID(.imdb, id.kind == .tv ? .movie : .tv, id.key).description)
  }

  func entry(_ id: ItemID) throws -> Entry? { try key(of: id).map(entry) }

  func entry(at key: Int) throws -> Entry {
    guard let entry = try database.all(Self.entries + " WHERE key = ?", key, read: entry(from:)).first else {
      throw StoreError.Reason.damaged
    }
    return entry
  }

  func marks(at key: Int) throws -> Marks? {
    try database.all(
      "SELECT key, added, watched, watched_on, rating FROM entries WHERE key = ?", key, read: marks(from:)
    )
    .first
  }

  /// In the order in which they were saved.
  func forEachEntry(_ visit: (Entry) throws -> Void) throws {
    try database.forEach(Self.entries + " ORDER BY key") { try visit(entry(from: $0)) }
  }

  /// Writes an entry, with the columns and aliases that follow from it, and returns its key.
  @discardableResult
  func put(_ entry: Entry) throws -> Int {
    let (item, marks): (Item, Marks) = (entry.item, entry.marks)
    try database.run(
      """
      INSERT INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?6)
      ON CONFLICT (key) DO UPDATE SET added = ?2, watched = ?3, watched_on = ?4, rating = ?5, watch_again = ?6
      """, entry.key, marks.added, marks.isWatched, marks.watchedOn?.description, marks.rating, entry.watchAgain)
    let key: Int = entry.key ?? database.lastInsertedKey
    let otherNames: [String] = [item.originalName, item.kind.isTitle ? nil : item.byline].compactMap(\.self)
    // A new row is due for upkeep at once, the unwatched ahead of the watched.
    try database.run(
      """
      INSERT INTO items (key, kind, sort_name, other_names, year, added, score, progress, unmatched, item, coming, due)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, coalesce((SELECT coming FROM details WHERE key = ?1), ?11), ?12)
      ON CONFLICT (key) DO UPDATE SET kind = ?2, sort_name = ?3, other_names = ?4, year = ?5, added = ?6, score = ?7,
        progress = ?8, unmatched = ?9, item = ?10, coming = excluded.coming
      """, key, item.kind.rawValue, item.name.folded, otherNames.joined(separator: " ").folded, item.year, marks.added,
      marks.rating.map(Double.init) ?? item.rating, entry.progress, item.isUnmatched, try json(item),
      item.kind == .movie ? item.date?.description : nil, marks.isWatched)
    for id in item.allIDs { try database.run("INSERT OR REPLACE INTO aliases VALUES (?, ?)", id.description, key) }
    return key
  }

  func json(_ value: some Encodable) throws -> String { String(decoding: try encoder.encode(value), as: UTF8.self) }

  func decode<Value: Decodable>(_ bytes: Bytes) throws -> Value { try decoder.decode(Value.self, from: Data(bytes)) }

  private func entry(from row: Database.Row) throws -> Entry {
    Entry(key: row.integer(0), item: try decode(row.bytes(6)), marks: marks(from: row), watchAgain: row.flag(5))
  }

  private func marks(from row: Database.Row) -> Marks {
    Marks(
      added: row.date(1), isWatched: row.flag(2), watchedOn: Day(row.text(3)),
      rating: row.optionalInteger(4)?.clamped(1, 10))
  }
}
