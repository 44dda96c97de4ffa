import Library
import Settings

extension Filter.Order {
  var label: String {
    switch self {
    case .name: "A to Z"
    case .added: "Recently added"
    case .year: "Newest first"
    case .rating: "Best rated"
    case .minutes: "Shortest first"
    case .watched: "Recently watched"
    case .publicRating: "By rating"
    case .ownRating: "By your rating"
    case .services: "By service"
    case .place: "Your order"
    }
  }
}

extension Filter.Progress {
  var label: String {
    switch self {
    case .unwatched: "To Watch"
    case .watched: "Watched"
    case .all: "Everything"
    }
  }
}

extension Sorting {
  /// What a click on a column's heading gives: its order, or if that is the order already, its reverse.
  init(_ order: Filter.Order, after current: Sorting?) {
    self.init(order, isReversed: current == Sorting(order))
  }

  var reversed: Sorting { Sorting(order, isReversed: !isReversed) }
}
