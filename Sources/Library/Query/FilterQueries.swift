import Catalog

/// Reads what a filter needs, so that the first key in one does not wait for that.
package struct FilterWarmingQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: Void { () }

  package func read(from store: Store) throws { try store.filterTable() }
}

/// What is wrong with a filter, and how many saved titles it can't judge.
package struct FilterCheckQuery: LibraryQuery {
  package let terms: FilterTerms

  package init(_ terms: FilterTerms) { self.terms = terms }

  package var readsShelf: Bool { terms.readsShelf }
  package var answerWithoutStore: (problem: String?, unknown: Int) { (terms.problem, 0) }

  package func read(from store: Store) throws -> (problem: String?, unknown: Int) {
    (try store.problem(with: terms), try store.leads(for: terms) { $0 == .unknown }.count)
  }
}

/// Judges titles that may or may not be saved.
struct VerdictsQuery: LibraryQuery {
  let items: [Item]
  let terms: FilterTerms
  var details: [ItemID: Detail] = [:]

  var readsShelf: Bool { terms.readsShelf }

  var answerWithoutStore: [FilterTable.Verdict] {
    var table = FilterTable()
    for item in items { table.append(item, detail: details[item.id]) }
    return table.verdicts(on: terms) { _ in [] }
  }

  func read(from store: Store) throws -> [FilterTable.Verdict] {
    var table = FilterTable()
    for item in items {
      try table.append(item, detail: details[item.id], in: store)
      if readsShelf { table.markLastRow(asOwned: try store.owns(item)) }
    }
    return try table.verdicts(on: terms, in: store)
  }
}

/// Which of some items a filter no longer finds.
package struct DepartedQuery: LibraryQuery {
  package let ids: [ItemID]
  package let filter: Filter

  package init(_ ids: [ItemID], from filter: Filter) {
    self.ids = ids
    self.filter = filter
  }

  package var readsShelf: Bool { filter.readsShelf }
  package var answerWithoutStore: Set<ItemID> { Set(ids) }

  /// Reads no JSON, since the items may be a whole library.
  package func read(from store: Store) throws -> Set<ItemID> {
    if let shelved = try ShelfWindow(filter, in: store) {
      return Set(try zip(ids, shelved.positions(of: ids)).filter { $1 == nil }.map(\.0))
    }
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
