/// A filter, apart from its terms, as SQL over the `listing` table.
struct FilterSQL {
  private(set) var values: [(any SQLValue)?] = []
  private var condition: String
  private let order: Filter.Order
  private let isReversed: Bool
  private let isOfList: Bool
  private let isInDoubt: Bool

  /// `list` is the id of the list that the filter names, if that exists.
  init(_ filter: Filter, list: RecordID?) {
    isOfList = filter.list != nil
    isInDoubt = filter.isInDoubt
    isReversed = filter.isReversed
    // Only a named list has places.
    order = if filter.order == .place && !isOfList { .added } else { filter.order }
    let again: Int = Entry.WatchState.toWatchAgain.rawValue
    switch filter.progress {
    case .unwatched: condition = "progress BETWEEN \(Entry.WatchState.toWatch.rawValue) AND \(again)"
    case .watched: condition = "progress >= \(again)"
    case .all: condition = "1"
    }
    if isInDoubt { condition += " AND doubt IS NOT NULL" }
    if isOfList {
      condition += " AND list = ?"
      values.append(list?.number)
    }
  }

  var countSQL: String { "SELECT count(*) FROM \(source(by: "listing_by_progress")) WHERE \(condition)" }

  func sql(for columns: String) -> String {
    "SELECT \(columns) FROM \(source(by: order.index)) WHERE \(condition) ORDER BY \(order.sorting(isReversed: isReversed))"
  }

  /// A list is short beside the library, so its own rows are read and sorted.
  private func source(by index: String?) -> String {
    if isOfList { return "members CROSS JOIN listing USING (lead)" }
    if isInDoubt { return "listing INDEXED BY listing_by_doubt" }
    return index.map { "listing INDEXED BY \($0)" } ?? "listing NOT INDEXED"
  }
}

extension Filter.Order {
  /// The rarer orders have none, since every index slows an import.
  fileprivate var index: String? {
    switch self {
    case .name: "listing_by_name"
    case .added, .place: "listing_by_added"
    case .year: "listing_by_year"
    case .rating: "listing_by_rating"
    case .minutes, .watched, .publicRating, .ownRating, .services: nil
    }
  }

  fileprivate func sorting(isReversed: Bool) -> String {
    let rising: String = isReversed ? "DESC" : "ASC"
    let falling: String = isReversed ? "ASC" : "DESC"
    return switch self {
    case .name: "sort_name \(rising), year \(rising), key \(rising)"
    case .added: "added \(falling), created \(falling)"
    case .year: "year \(falling) NULLS LAST, sort_name, key"
    case .rating: "score \(falling) NULLS LAST, sort_name, key"
    case .minutes: "minutes \(rising) NULLS LAST, sort_name, key"
    case .watched: "watched_on \(falling) NULLS LAST, sort_name, key"
    case .publicRating: "average \(falling) NULLS LAST, sort_name, key"
    case .ownRating: "rating \(falling) NULLS LAST, sort_name, key"
    case .services: "(SELECT lower(services) FROM tags WHERE tags.key = facts) \(rising) NULLS LAST, sort_name, key"
    case .place: "place \(rising), lead \(rising)"
    }
  }
}
