/// The keys that a query finds, in order. It is kept until the store changes, so scrolling reads only what it shows.
struct Listing {
  let query: DownloadsQuery
  /// Changes by other connections, and by this one.
  let revision: [Int?]
  let keys: [Int]
  let total: Int
}

extension Entry {
  /// A bit for each of the two lists that it is on.
  var progress: Int {
    (marks.isWatched ? DownloadsQuery.Progress.watched.bits : 0)
      | (!marks.isWatched || watchAgain ? DownloadsQuery.Progress.unwatched.bits : 0)
  }
}

extension Store {
  func window(_ query: DownloadsQuery, offset: Int, limit: Int) throws -> DownloadsWindow {
    let listing: Listing = try listing(for: query)
    let (count, limit): (Int, Int) = (listing.keys.count, max(0, limit))
    let start: Int = max(0, offset < count ? offset : count - limit)
    let items: [SavedItem] = try listing.keys[start...].prefix(limit).map { try entry(at: $0).saved }
    return DownloadsWindow(offset: start, items: items, matching: count, total: listing.total)
  }

  func listing(for query: DownloadsQuery) throws -> Listing {
    let revision: [Int?] = [try database.integer("PRAGMA data_version"), database.changeCount]
    let current: Listing? = lastListing?.revision == revision ? lastListing : nil
    if let current, current.query == query { return current }
    let listing: Listing = Listing(
      query: query, revision: revision, keys: try keys(for: query), total: try current?.total ?? count())
    lastListing = listing
    return listing
  }

  func upcoming(from day: Day, limit: Int) throws -> [Item] {
    try database.all(
      """
      SELECT item, items.coming, episode FROM items INDEXED BY items_by_coming LEFT JOIN details USING (key)
      WHERE items.coming >= ? ORDER BY items.coming, sort_name LIMIT ?
      """, day.description, max(0, limit)
    ) { row in
      var item: Item = try decode(row.bytes(0))
      item.date = Day(row.text(1))
      item.note = row.text(2).nonEmpty ?? item.note
      return item
    }
  }

  private func keys(for query: DownloadsQuery) throws -> [Int] {
    var conditions: [String] = ["progress & ?"]
    var values: [(any SQLValue)?] = [query.progress.bits]
    if let kind = query.kind {
      conditions.append("kind = ?")
      values.append(kind.rawValue)
    }
    for word in query.text.prefix(256).description.folded.split(whereSeparator: \.isWhitespace) {
      conditions.append("(instr(sort_name, ?) OR (other_names != '' AND instr(other_names, ?)))")
      values += [String(word), String(word)]
    }
    if let services = query.services {
      conditions.append("+key IN (SELECT key FROM streams WHERE service IN (SELECT value FROM json_each(?)))")
      values.append(try json(services.map(StreamingService.key)))
    }
    let (index, order): (String, String) = query.order.sql
    let filter: String = conditions.joined(separator: " AND ")
    var keys: [Int] = []
    try database.forEach("SELECT key FROM items INDEXED BY \(index) WHERE \(filter) ORDER BY \(order)", values) {
      keys.append($0.integer(0))
    }
    return keys
  }
}

extension DownloadsQuery.Progress {
  fileprivate var bits: Int {
    switch self {
    case .unwatched: 1
    case .watched: 2
    case .all: 3
    }
  }
}

extension DownloadsQuery.Order {
  fileprivate var sql: (index: String, order: String) {
    switch self {
    case .name: ("items_by_name", "sort_name, year, key")
    case .added: ("items_by_added", "added DESC, key DESC")
    case .year: ("items_by_year", "year DESC, sort_name, key")
    case .rating: ("items_by_rating", "score DESC, sort_name, key")
    }
  }
}
