import Catalog
import Library
import Platform

extension Filter {
  func menu(hasServices: Bool) -> MenuOverlay {
    MenuOverlay(
      title: "Narrow Downloads",
      rows: [
        .any("Kind", or: Kind.saveable, chosen: kind, Words.scope),
        .services(isOn: services != nil, hasServices: hasServices),
        .one("Show", of: Progress.allCases, chosen: progress, \.label),
        .one("Sort", of: Order.allCases, chosen: order, \.label),
      ])
  }

  mutating func choose(_ choices: [Int], services mine: [String]) {
    guard choices.count == 4 else { return }
    kind = Kind.saveable[safe: choices[0] - 1]
    services = choices[1] == 1 ? mine : nil
    progress = Progress.allCases[safe: choices[2]] ?? progress
    order = Order.allCases[safe: choices[3]] ?? order
  }
}

extension Filter.Order {
  var label: String {
    switch self {
    case .name: "A to Z"
    case .added: "Recently added"
    case .year: "Newest first"
    case .rating: "Best rated"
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
