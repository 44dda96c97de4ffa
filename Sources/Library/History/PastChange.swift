import Platform

/// One line of the history.
package struct PastChange: Equatable, Sendable {
  package enum Author: String, Sendable { case you, sync }

  /// It never changes, and is this store's own.
  package let number: Int
  package let made: Date
  package let summary: String
  package let author: Author
  package let isUndone: Bool
  /// Counts up whenever any change is made, undone or redone.
  let turn: Int
}

/// The changes of the last 30 days, the newest first.
package struct ChangesQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: [PastChange] { [] }

  package func read(from store: Store) throws -> [PastChange] { try store.changes(where: "1 ORDER BY key DESC") }
}
