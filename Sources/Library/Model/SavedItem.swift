import Catalog
import Platform

/// What the user's records say of an item.
package struct Marks: Hashable, Sendable {
  /// Kept to the second.
  package var added: Date
  /// Whether it has a viewing. A show has if it was marked as a whole, or every aired episode is.
  package var isWatched: Bool = false
  /// The day of the latest viewing, if any has a day.
  package var watchedOn: Day?
  /// From 1 to 10.
  package var rating: Int?
  /// True of what is saved to see and not begun, and of what is to be watched again.
  package var isToWatch: Bool = true
  /// How many times it was watched as a whole.
  package var viewings: Int = 0
  /// The named lists that it is on, from A to Z.
  package var lists: [String] = []
  /// Nil for what is not a show.
  package var show: ShowSummary?
  /// Nil unless it is an imported title that is unmatched or guessed.
  package var doubt: Doubt?

  package var isToWatchAgain: Bool { isWatched && isToWatch }

  /// Whether it is a show that the user is part of the way through, and has not dropped.
  var isUnderWay: Bool {
    guard let show, !isWatched else { return false }
    return show.state != .notStarted && show.state != .dropped
  }

  /// Whether it is off To Watch although the user has not begun it.
  package var isTakenOff: Bool {
    let state: ShowState = show?.state ?? .notStarted
    return !isToWatch && !isWatched && state == .notStarted
  }

  /// Whether these say no more than that it is saved. They do not tell of a note.
  package var isBare: Bool {
    let state: ShowState = show?.state ?? .notStarted
    return !isWatched && watchedOn == nil && rating == nil && lists.isEmpty && state == .notStarted
  }
}

package struct SavedItem: Equatable, Sendable {
  package var item: Item
  package var marks: Marks
  /// Its runtime, once its details have been fetched.
  package var minutes: Int?
  /// The names of the services that stream it.
  package var services: String?
  /// False for what a list has only from the shelf. Its marks are then blank.
  package var isSaved: Bool = true
  /// The note on its entry, where a named list was read.
  package var listNote: String?
}

extension SavedItem {
  init(unsaved item: Item, found: Date, minutes: Int?) {
    self.init(item: item, marks: Marks(added: found, isToWatch: false), minutes: minutes, isSaved: false)
  }
}
