import Catalog

/// Which of some items a filter no longer finds.
package struct DepartedQuery: LibraryQuery {
  package let ids: [ItemID]
  package let filter: Filter

  package init(_ ids: [ItemID], from filter: Filter) {
    self.ids = ids
    self.filter = filter
  }

  package var answerWithoutStore: Set<ItemID> { Set(ids) }

  /// Reads no JSON, since the items may be a whole library.
  package func read(from store: Store) throws -> Set<ItemID> {
    let found = Set<Int>(try store.keys(for: filter).keys)
    var departed: Set<ItemID> = []
    for id in ids {
      let lead: RecordID? = try store.lead(withID: TitleID(id))
      let key: Int? = try store.database.integer("SELECT key FROM listing WHERE lead = ?", lead?.number)
      if key.map(found.contains) != true { departed.insert(id) }
    }
    return departed
  }
}
