import Catalog

/// Every note that a sync has replaced, the latest first. Those of deleted titles are among them.
package struct LostNotesQuery: LibraryQuery {
  package struct Found: Equatable, Sendable {
    package let title: String
    package let day: Day
    package let note: String
  }

  package init() {}

  package var answerWithoutStore: [Found] { [] }

  package func read(from store: Store) throws -> [Found] {
    let notes: [LostNote] = try store.database.all(
      LostNote.table.selectSQL + " ORDER BY created DESC", read: LostNote.init)
    return try notes.filter { try store.entry(holding: $0.header.title)?.has($0) != true }.map {
      Found(
        title: try store.name(of: $0.header.title), day: Day(localAt: $0.header.moment),
        note: $0.note)
    }
  }
}
