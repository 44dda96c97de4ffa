/// The figures that the header and footer show.
package struct StatusQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: LibraryStatus { LibraryStatus() }

  package func read(from store: Store) throws -> LibraryStatus {
    let total: Int = try store.count()
    func holds(_ rows: String) throws -> Bool { try store.database.hasRow("SELECT 1 FROM \(rows) LIMIT 1") }
    var status = LibraryStatus(total: total, toFillIn: try total - store.countOfFilledIn())
    status.canUndo = try store.lastOwnChange() != nil
    status.canRedo = try store.lastUndoneChange() != nil
    status.hasWatched = try holds("listing WHERE progress >= \(Entry.WatchState.toWatchAgain.rawValue)")
    status.hasViewings = try holds("diary")
    status.hasShows = try holds("shows")
    let some = "SELECT 1 FROM listing WHERE doubt IS NOT NULL LIMIT \(LibraryStatus.mostInDoubt)"
    status.inDoubt = try store.database.integer("SELECT count(*) FROM (\(some))") ?? 0
    status.lists = try ListsQuery().read(from: store)
    return status
  }
}

package struct LibraryStatus: Equatable, Sendable {
  package static let mostInDoubt: Int = 1000

  package var total: Int = 0
  /// The items whose details or pictures are still to be fetched for the first time.
  package var toFillIn: Int = 0
  package var canUndo: Bool = false
  package var canRedo: Bool = false
  package var hasWatched: Bool = false
  package var hasViewings: Bool = false
  package var hasShows: Bool = false
  /// The titles that are unmatched or guessed, counted up to `mostInDoubt`.
  package var inDoubt: Int = 0
  package var lists: [ListSummary] = []
}

/// The changes of the last 30 days, the newest first.
package struct ChangesQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: [PastChange] { [] }

  package func read(from store: Store) throws -> [PastChange] { try store.changes(where: "1 ORDER BY key DESC") }
}

/// The time of the last write of any record. Details and pictures do not move it.
package struct ClockQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: Int { 0 }

  package func read(from store: Store) throws -> Int { try store.latestCheckpoint().time }
}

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
