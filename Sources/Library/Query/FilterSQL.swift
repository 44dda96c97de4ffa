import Catalog

/// A filter, apart from its text, as SQL over the `listing` table.
struct FilterSQL {
  private(set) var values: [(any SQLValue)?] = []
  private var condition: String
  private let order: Filter.Order
  private let isOfList: Bool
  private let isInDoubt: Bool

  /// `list` is the id of the list that the filter names, if that exists.
  init(_ filter: Filter, list: RecordID?) {
    isOfList = filter.list != nil
    isInDoubt = filter.isInDoubt
    order = filter.order == .place && !isOfList ? .added : filter.order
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

  var countSQL: String { "SELECT count(*) FROM \(source(by: "listing_by_progress")) WHERE \(condition)" }

  func sql(for columns: String) -> String {
    "SELECT \(columns) FROM \(source(by: order.index)) WHERE \(condition) ORDER BY \(order.sorting)"
  }

  /// A list is short beside the library, so its own rows are read and sorted.
  private func source(by index: String) -> String {
    if isOfList { return "members CROSS JOIN listing USING (lead)" }
    return "listing INDEXED BY \(isInDoubt ? "listing_by_doubt" : index)"
  }
}

extension Filter.Order {
  fileprivate var index: String {
    switch self {
    case .name: "listing_by_name"
    case .added, .place: "listing_by_added"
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
    case .place: "place, lead"
    }
  }
}
