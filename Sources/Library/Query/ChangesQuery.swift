/// The changes of the last 30 days, the newest first.
package struct ChangesQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: [PastChange] { [] }

  package func read(from store: Store) throws -> [PastChange] { try store.changes(where: "1 ORDER BY key DESC") }
}
