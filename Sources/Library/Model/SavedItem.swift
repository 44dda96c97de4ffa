import Catalog
import Platform

/// What the user added to an item.
package struct Marks: Hashable, Sendable {
  /// Kept to the second.
  package var added: Date
  package var isWatched: Bool
  /// Nil also where an import says that it was watched, but not when.
  package var watchedOn: Day?
  /// From 1 to 10.
  package var rating: Int?

  package init(added: Date, isWatched: Bool = false, watchedOn: Day? = nil, rating: Int? = nil) {
    (self.added, self.isWatched, self.watchedOn, self.rating) = (added, isWatched, watchedOn, rating)
  }
}

package struct SavedItem: Equatable, Sendable {
  package var item: Item
  package var marks: Marks

  package init(item: Item, marks: Marks) { (self.item, self.marks) = (item, marks) }
}

/// All that a delete took away, so that it can be undone.
package struct RemovedItem: Equatable, Sendable {
  let entry: Entry
  var detail: KeptDetail?
  var pictures: [KeptPicture] = []

  package var item: Item { entry.item }
}

extension RemovedItem {
  package init(item: Item, marks: Marks = Marks(added: Date())) { self.init(entry: Entry(item: item, marks: marks)) }
}
