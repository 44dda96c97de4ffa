import Catalog

/// All that a filter finds, for acting on it. That may be a whole library, so only the first few come whole.
package struct EverythingQuery: LibraryQuery {
  package struct Answer: Sendable {
    package var first: [SavedItem] = []
    /// These have only their ids, names and years.
    package var rest: [CompactItem] = []
  }

  /// They stand for all, where every frame asks what a key would do.
  package static let sampleSize: Int = 100

  private static let namesSQL: String = """
    SELECT listing.ids, coalesce(json_extract(text, '$.name'), name), coalesce(json_extract(text, '$.year'), titles.year),
      json_extract(text, '$.id')
    FROM json_each(?) AS found CROSS JOIN listing ON listing.key = found.value CROSS JOIN titles ON titles.id = lead
    LEFT JOIN (SELECT key, iif(json_valid(CAST(item AS TEXT)), CAST(item AS TEXT), NULL) AS text FROM facts) AS facts
      ON facts.key = listing.facts
    """

  private let filter: Filter

  package init(_ filter: Filter) { self.filter = filter }

  package var readsShelf: Bool { filter.readsShelf }
  package var answerWithoutStore: Answer { Answer() }

  package func read(from store: Store) throws -> Answer {
    // A file's title need not be saved, and must then come whole.
    if let shelved = try ShelfWindow(filter, in: store) {
      return Answer(first: try shelved.items(in: 0..<shelved.count))
    }
    let keys: [Int] = try store.keys(for: filter).keys
    var answer = Answer(first: try keys.prefix(Self.sampleSize).compactMap(store.listedEntry(at:)).map(\.saved))
    let others: String = keys.dropFirst(Self.sampleSize).map(String.init).joined(separator: ",")
    answer.rest.reserveCapacity(keys.count)
    // The rows come in the filter's order, and so from all over the file.
    try store.database.enlargeCache()
    try store.database.forEach(Self.namesSQL, ["[\(others)]"]) { row in
      let ids: [ItemID] = [TitleID](stored: row.value(0))?.compactMap(\.itemID) ?? []
      guard let id = ItemID(row.text(3)) ?? ids.best else { return }
      answer.rest.append(.bare(id, name: row.text(1), year: row.optionalInteger(2), aliases: ids.filter { $0 != id }))
    }
    return answer
  }
}
