import Catalog

extension Store {
  /// A title's name and year, even if it is deleted.
  func name(of title: RecordID) throws -> String {
    let name: String? = try database.first("SELECT name, year FROM titles WHERE id = ?", title.number) { row in
      row.text(0).singleLine + (row.optionalInteger(1).map { " (\($0))" } ?? "")
    }
    return name ?? "A title that has not arrived yet"
  }

  /// Up to here, skipping rows in an index is quicker than reading the whole list.
  private static let nearTop: Int = 1000

  func count() throws -> Int { try database.integer("SELECT count(*) FROM listing") ?? 0 }

  func countOfFilledIn() throws -> Int {
    try database.integer("SELECT count(*) FROM listing INDEXED BY listing_filled WHERE NOT is_lacking") ?? 0
  }

  /// An offset past the end gives the last `limit` items.
  func window(_ filter: Filter, offset: Int, limit: Int) throws -> LibraryWindow {
    let list: TitleList? = try filter.list.flatMap(list(goingBy:))
    let selection = FilterSQL(filter, list: list?.id)
    let limit: Int = max(0, limit)
    func start(among matching: Int) -> Int {
      if offset < matching { max(0, offset) } else { max(0, matching - limit) }
    }

    let matching: Int
    let page: [Int]
    var unknown: Int = 0
    if filter.terms.isEmpty && offset < Self.nearTop {
      matching = try database.integers(selection.countSQL, values: selection.values).first ?? 0
      page = try database.integers(
        selection.sql(for: "key") + " LIMIT ? OFFSET ?", values: selection.values + [limit, start(among: matching)])
    } else {
      let found: FoundKeys = try keys(for: filter)
      matching = found.keys.count
      unknown = found.unknown
      page = Array(found.keys[start(among: matching)...].prefix(limit))
    }
    let items: [SavedItem] = try page.compactMap { try listedEntry(at: $0)?.saved }
    var window = LibraryWindow(offset: start(among: matching), items: items, matching: matching, total: try count())
    window.lacksList = filter.list != nil && list == nil
    window.listName = list?.name
    window.unknown = unknown
    window.problem = try problem(with: filter.terms)
    return window
  }

}
