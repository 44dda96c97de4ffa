import Catalog

/// A query, apart from its text, as SQL over the `items` table.
struct QuerySQL {
  private(set) var values: [(any SQLValue)?] = []
  private var filter: String
  private let order: Filter.Order

  init(_ query: Filter, servicesAsJSON services: String?) {
    order = query.order
    switch query.progress {
    case .unwatched: filter = "progress <= 1"
    case .watched: filter = "progress >= 1"
    case .all: filter = "1"
    }
    if let kind = query.kind {
      filter += " AND kind = ?"
      values.append(kind.rawValue)
    }
    if let services {
      filter += " AND +key IN (SELECT key FROM streams WHERE service IN (SELECT value FROM json_each(?)))"
      values.append(services)
    }
  }

  var countSQL: String { "SELECT count(*) FROM items INDEXED BY items_by_progress WHERE \(filter)" }

  func sql(for columns: String) -> String {
    let (index, sorting): (String, String) =
      switch order {
      case .name: ("items_by_name", "sort_name, year, key")
      case .added: ("items_by_added", "added DESC, key DESC")
      case .year: ("items_by_year", "year DESC, sort_name, key")
      case .rating: ("items_by_rating", "score DESC, sort_name, key")
      }
    return "SELECT \(columns) FROM items INDEXED BY \(index) WHERE \(filter) ORDER BY \(sorting)"
  }
}

extension Entry {
  /// 0 is unwatched and 2 is watched. 1 is both, so that each list is one range of an index.
  var progress: Int { !marks.isWatched ? 0 : watchAgain ? 1 : 2 }
}
