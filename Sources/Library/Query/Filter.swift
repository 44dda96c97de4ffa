import Catalog

/// Which saved items to list, and in what order.
package struct Filter: Hashable, Sendable {
  /// Names go from A to Z. The others put the newest or highest first, and the unknown last.
  package enum Order: CaseIterable, Sendable {
    case name, added, year
    /// The user's own, else the service's.
    case rating
    /// A named list's own order.
    case place
  }

  package enum Progress: CaseIterable, Sendable {
    /// Also what is watched, and on the watchlist again.
    case unwatched
    case watched, all
  }

  /// Words that must all be in the name, whatever their case and accents.
  package var text: String
  package var order: Order
  package var kind: Kind?
  package var progress: Progress
  /// Only what streams on one of these.
  package var services: [String]?
  /// Only what is on the list of this name.
  package var list: String?
  /// Only what is unmatched or guessed.
  package var isInDoubt: Bool = false

  /// All that is unmatched or guessed.
  package static var unmatched: Filter {
    var filter = Filter(progress: .all)
    filter.isInDoubt = true
    return filter
  }

  package init(
    text: String = "", order: Order = .name, kind: Kind? = nil, progress: Progress = .unwatched,
    services: [String]? = nil
  ) {
    self.text = text
    self.order = order
    self.kind = kind
    self.progress = progress
    self.services = services
  }

  /// All of a named list, in its own order.
  package init(list name: String) {
    self.init(order: .place, progress: .all)
    list = name
  }
}

/// A stretch of the items that a query finds.
package struct LibraryWindow: Equatable, Sendable {
  package var offset: Int
  package var items: [SavedItem]
  /// How many the query finds.
  package var matching: Int
  /// How many the whole store holds.
  package var total: Int
  /// Where the item that the query follows now stands, if the filter still finds it.
  package var position: Int?
  /// The filter names a list that does not exist.
  package var lacksList: Bool = false

  package init(offset: Int = 0, items: [SavedItem] = [], matching: Int = 0, total: Int = 0) {
    self.offset = offset
    self.items = items
    self.matching = matching
    self.total = total
  }
}
