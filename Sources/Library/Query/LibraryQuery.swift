import Catalog
import Platform

/// A question for the library, with the type of its answer.
package protocol LibraryQuery: Hashable, Sendable {
  associatedtype Answer: Sendable

  /// The answer before anything was ever saved, when there is no file to read.
  var answerWithoutStore: Answer { get }

  func read(from store: Store) throws -> Answer
}

/// A stretch of the items that a filter finds.
package struct WindowQuery: LibraryQuery {
  package let filter: Filter
  /// A range that starts past the end gives the last items.
  package let range: Range<Int>
  /// If the filter finds this item, the stretch is centred on it and the answer has its position.
  package let following: ItemID?

  package init(_ filter: Filter, range: Range<Int> = 0..<Int.max, following: ItemID? = nil) {
    self.filter = filter
    self.range = range
    self.following = following
  }

  package var answerWithoutStore: LibraryWindow { LibraryWindow() }

  package func read(from store: Store) throws -> LibraryWindow {
    let position: Int? = try following.flatMap(store.listedEntry(withID:)).flatMap {
      try store.keys(for: filter).keys.firstIndex(of: $0.key)
    }
    let offset: Int = position.map { max(0, $0 - range.count / 2) } ?? range.lowerBound
    var window: LibraryWindow = try store.window(filter, offset: offset, limit: range.count)
    window.position = position
    return window
  }
}

/// The figures that the header and footer show.
package struct StatusQuery: LibraryQuery {
  package init() {}

  package var answerWithoutStore: LibraryStatus { LibraryStatus() }

  package func read(from store: Store) throws -> LibraryStatus {
    let total: Int = try store.count()
    func holds(_ rows: String) throws -> Bool { try store.database.hasRow("SELECT 1 FROM \(rows) LIMIT 1") }
    var status = LibraryStatus(total: total, toFillIn: try total - store.countOfFilledIn())
    status.canUndo = try store.canUndo()
    status.canRedo = try store.canRedo()
    status.hasWatched = try holds("listing WHERE progress >= \(Entry.WatchState.toWatchAgain.rawValue)")
    status.hasViewings = try holds("diary")
    status.hasShows = try holds("shows")
    let some: String = "SELECT 1 FROM listing WHERE doubt IS NOT NULL LIMIT \(LibraryStatus.mostInDoubt)"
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

/// The marks of those items that are saved, perhaps from another source, under the ids that they were asked by.
package struct MarksQuery: LibraryQuery {
  package let items: [Item]

  package init(_ items: [Item]) { self.items = items }

  package var answerWithoutStore: [ItemID: Marks] { [:] }

  package func read(from store: Store) throws -> [ItemID: Marks] {
    try items.reduce(into: [:]) { $0[$1.id] = try store.lead(recognising: $1).flatMap(store.marks(ledBy:)) }
  }
}

/// The saved item that has this id.
package struct SavedItemQuery: LibraryQuery {
  package let id: ItemID

  package init(_ id: ItemID) { self.id = id }

  package var answerWithoutStore: SavedItem? { nil }

  package func read(from store: Store) throws -> SavedItem? { try store.listedEntry(withID: id)?.saved }
}

/// The details that are kept of a saved item.
package struct DetailQuery: LibraryQuery {
  package let item: Item

  package init(_ item: Item) { self.item = item }

  package var answerWithoutStore: Detail? { nil }

  package func read(from store: Store) throws -> Detail? {
    try store.lead(recognising: item).flatMap(store.listedEntry(ledBy:))?.factsKey.flatMap(store.detail(at:))
  }
}

/// The file that is kept of a picture.
package struct PictureQuery: LibraryQuery {
  package let picture: Picture
  /// In pixels. A small poster is left out if it would have to be stretched by more than a third.
  package let width: Int

  package init(_ picture: Picture, width: Int = 0) {
    self.picture = picture
    self.width = width
  }

  package var answerWithoutStore: Bytes? { nil }

  package func read(from store: Store) throws -> Bytes? {
    let takesSmall: Bool = picture.widths.count < 2 || width <= Holdings.smallWidth * 4 / 3
    return try store.picture(picture, takingSmall: takesSmall)
  }
}
