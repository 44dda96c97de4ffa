import Library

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
