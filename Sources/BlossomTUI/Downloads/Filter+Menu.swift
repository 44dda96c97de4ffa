import Catalog
import Library
import Platform

extension Filter {
  /// The orders on offer, the usual one first.
  var orders: [Order] {
    let sorted: [Order] = Order.allCases.filter { $0 != .place }
    return list == nil ? sorted : [.place] + sorted
  }

  func menu(services mine: [String]) -> Menu<Filter> {
    Menu(
      title: "Narrow Downloads", value: self,
      rows: [
        .any("Kind", \.kind, or: Kind.saveable, name: Words.scope),
        .services(\.services, anywhere: nil, mine: mine, hasServices: !mine.isEmpty),
        .one(
          "Show", \.progress, of: view == .titles(progress) ? Progress.allCases : [.all, .unwatched, .watched],
          name: \.label),
        .one("Sort", \.order, of: orders, name: \.label),
      ])
  }
}

extension Filter.Order {
  var label: String {
    switch self {
    case .name: "A to Z"
    case .added: "Recently added"
    case .year: "Newest first"
    case .rating: "Best rated"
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
