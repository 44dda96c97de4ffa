import Catalog

/// A filter, apart from its text, as SQL over the `listing` table.
struct FilterSQL {
  private(set) var values: [(any SQLValue)?] = []
  private var condition: String
  private let order: Filter.Order

  init(_ filter: Filter) {
    order = filter.order
    switch filter.progress {
    case .unwatched: condition = "progress <= \(Entry.WatchState.toWatchAgain.rawValue)"
    case .watched: condition = "progress >= \(Entry.WatchState.toWatchAgain.rawValue)"
    case .all: condition = "1"
    }
    if let kind = filter.kind {
      condition += " AND kind = ?"
      values.append(kind.rawValue)
    }
    if let services = filter.services {
      let places: String = services.map { _ in "?" }.joined(separator: ", ")
      condition += """
         AND +key IN (SELECT listing.key FROM streams JOIN listing ON facts = streams.key WHERE service IN (\(places)))
        """
      values += services.map(StreamingService.key)
    }
  }

  var countSQL: String { "SELECT count(*) FROM listing INDEXED BY listing_by_progress WHERE \(condition)" }

  func sql(for columns: String) -> String {
    "SELECT \(columns) FROM listing INDEXED BY \(order.index) WHERE \(condition) ORDER BY \(order.sorting)"
  }
}

extension Filter.Order {
  fileprivate var index: String {
    switch self {
    case .name: "listing_by_name"
    case .added: "listing_by_added"
    case .year: "listing_by_year"
    case .rating: "listing_by_rating"
    }
  }

  fileprivate var sorting: String {
    switch self {
    case .name: "sort_name, year, key"
    case .added: "added DESC, created DESC"
    case .year: "year DESC, sort_name, key"
    case .rating: "score DESC, sort_name, key"
    }
  }
}
