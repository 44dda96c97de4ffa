/// A named list, as the user sees it.
package struct ListSummary: Hashable, Sendable {
  package let name: String
  package let count: Int
  package var formerNames: [String] = []
}

/// The user's named lists, from A to Z. The watchlist is not among them.
package struct ListsQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: [ListSummary] { [] }

  package func read(from store: Store) throws -> [ListSummary] {
    try store.namedLists().map { list in
      let count: Int? = try store.database.integer("SELECT count(*) FROM members WHERE list = ?", list.id.number)
      return ListSummary(name: list.name, count: count ?? 0, formerNames: list.earlierNames)
    }
  }
}
