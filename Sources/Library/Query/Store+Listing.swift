import Catalog

extension Store {
  /// Up to here, skipping rows in an index is quicker than reading the whole list.
  private static let nearTop: Int = 1000

  func count() throws -> Int { try database.integer("SELECT count(*) FROM listing") ?? 0 }

  func countOfFilledIn() throws -> Int {
    try database.integer("SELECT count(*) FROM listing INDEXED BY listing_filled WHERE NOT is_lacking") ?? 0
  }

  /// An offset past the end gives the last `limit` items.
  func window(_ filter: Filter, offset: Int, limit: Int) throws -> LibraryWindow {
    let list: TitleList? = try filter.list.flatMap(list(named:))
    let selection = FilterSQL(filter, list: list?.id)
    let limit: Int = max(0, limit)
    func start(among matching: Int) -> Int { max(0, offset < matching ? offset : matching - limit) }

    let matching: Int
    let page: [Int]
    if filter.text.isEmpty && offset < Self.nearTop {
      matching = try integers(selection.countSQL, selection.values).first ?? 0
      page = try integers(
        selection.sql(for: "key") + " LIMIT ? OFFSET ?", selection.values + [limit, start(among: matching)])
    } else {
      let found: [Int] = try keys(for: filter)
      matching = found.count
      page = Array(found[start(among: matching)...].prefix(limit))
    }
    let items: [SavedItem] = try page.compactMap { try listedEntry(at: $0)?.saved }
    var window = LibraryWindow(offset: start(among: matching), items: items, matching: matching, total: try count())
    window.lacksList = filter.list != nil && list == nil
    return window
  }

  /// All that a filter finds, in order.
  func keys(for filter: Filter) throws -> [Int] {
    var untyped: Filter = filter
    untyped.text = ""
    let revision: Int? = try database.integer("SELECT revision FROM state")
    if let last = lastNameList, last.filter == untyped, last.revision == revision {
      return last.keys(named: filter.text)
    }
    var list = NameList(filter: untyped, revision: revision)
    let selection = FilterSQL(filter, list: try filter.list.flatMap(self.list(named:))?.id)
    try database.forEach(selection.sql(for: "key, sort_name, other_names"), selection.values) {
      list.append(key: $0.integer(0), name: $0.contents(1), otherNames: $0.contents(2))
    }
    lastNameList = list
    return list.keys(named: filter.text)
  }

  private func integers(_ sql: String, _ values: [(any SQLValue)?]) throws -> [Int] {
    try database.all(sql, values: values) { $0.integer(0) }
  }
}
