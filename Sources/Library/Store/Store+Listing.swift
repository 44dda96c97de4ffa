import Catalog

extension Store {
  func window(_ query: Filter, offset: Int, limit: Int) throws -> LibraryWindow {
    // Near the top and with nothing typed, the indexes give the count and the page without reading the rest.
    let found: [Int]? = query.text.isEmpty && offset < 1000 ? nil : try keys(for: query)
    let selection: QuerySQL = try selection(query)
    let matching: Int = try found?.count ?? integers(selection.countSQL, selection.values)[0]
    let limit: Int = max(0, limit)
    let start: Int = max(0, offset < matching ? offset : matching - limit)
    let page: [Int] =
      try found.map { Array($0[start...].prefix(limit)) }
      ?? integers(selection.sql(for: "key") + " LIMIT ? OFFSET ?", selection.values + [limit, start])
    let items: [SavedItem] = try page.map { try entry(at: $0).saved }
    return LibraryWindow(offset: start, items: items, matching: matching, total: try count())
  }

  /// All that a query finds, in order.
  func keys(for query: Filter) throws -> [Int] {
    var untyped: Filter = query
    untyped.text = ""
    let revision: [Int?] = [try database.integer("PRAGMA data_version"), database.changeCount]
    if let last = lastNameList, last.query == untyped, last.revision == revision { return last.keys(named: query.text) }
    var list: NameList = NameList(query: untyped, revision: revision)
    let selection: QuerySQL = try selection(query)
    try database.forEach(selection.sql(for: "key, sort_name, other_names"), selection.values) {
      list.append(key: $0.integer(0), name: $0.contents(1), otherNames: $0.contents(2))
    }
    lastNameList = list
    return list.keys(named: query.text)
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

  private func selection(_ query: Filter) throws -> QuerySQL {
    QuerySQL(query, servicesAsJSON: try query.services.map { try json($0.map(StreamingService.key)) })
  }

  private func integers(_ sql: String, _ values: [(any SQLValue)?]) throws -> [Int] {
    try database.all(sql, values: values) { $0.integer(0) }
  }
}
