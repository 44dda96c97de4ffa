import Catalog

/// A stretch of the items that a filter finds.
package struct WindowQuery: LibraryQuery {
  /// Up to here, skipping rows in an index is quicker than reading the whole list.
  private static let nearTop: Int = 1000

  package let filter: Filter
  /// A range that starts past the end gives the last items.
  package let range: Range<Int>
  /// If the filter finds this item, the stretch is centred on it and the answer has its position.
  package let following: ItemID?

  package init(_ filter: Filter, range: Range<Int> = 0..<Int.max, following: ItemID? = nil) {
    self.filter = filter
    self.range = range
    self.following = following
  }

  package var readsShelf: Bool { filter.readsShelf }
  package var answerWithoutStore: LibraryWindow { LibraryWindow() }

  package func read(from store: Store) throws -> LibraryWindow {
    if let shelved = try ShelfWindow(filter, in: store) { return try window(of: shelved, in: store) }
    let position: Int? = try following.flatMap(store.listedEntry(withID:)).flatMap {
      try store.keys(for: filter).keys.firstIndex(of: $0.key)
    }
    var window: LibraryWindow = try window(at: offset(around: position), in: store)
    window.position = position
    return window
  }

  private func offset(around position: Int?) -> Int {
    position.map { max(0, $0 - range.count / 2) } ?? range.lowerBound
  }

  /// An offset past the end gives the last items.
  private func start(at offset: Int, among matching: Int) -> Int {
    if offset < matching { max(0, offset) } else { max(0, matching - range.count) }
  }

  private func window(of shelved: ShelfWindow, in store: Store) throws -> LibraryWindow {
    let position: Int? = try following.flatMap { try shelved.positions(of: [$0])[0] }
    let first: Int = start(at: offset(around: position), among: shelved.count)
    let items: [SavedItem] = try shelved.items(in: first..<first + min(range.count, shelved.count))
    return LibraryWindow(
      offset: first, items: items, matching: shelved.count, total: max(try store.count(), shelved.count, 1),
      position: position, unknown: shelved.unknown, problem: try store.problem(with: filter.terms))
  }

  private func window(at offset: Int, in store: Store) throws -> LibraryWindow {
    let list: TitleList? = try filter.list.flatMap(store.list(goingBy:))
    let selection = FilterSQL(filter, list: list?.id)
    let limit = range.count
    let matching: Int
    let page: [Int]
    var unknown = 0
    if filter.terms.isEmpty && offset < Self.nearTop {
      matching = try store.database.integers(selection.countSQL, values: selection.values).first ?? 0
      page = try store.database.integers(
        selection.sql(for: "key") + " LIMIT ? OFFSET ?",
        values: selection.values + [limit, start(at: offset, among: matching)])
    } else {
      let found: FoundKeys = try store.keys(for: filter)
      matching = found.keys.count
      unknown = found.unknown
      page = Array(found.keys[start(at: offset, among: matching)...].prefix(limit))
    }
    let items: [SavedItem] = try page.compactMap(store.listedEntry(at:)).map { listed in
      var saved: SavedItem = listed.saved
      if let list { saved.listNote = try store.note(on: listed, in: list.id) }
      return saved
    }
    var window = LibraryWindow(
      offset: start(at: offset, among: matching), items: items, matching: matching, total: try store.count())
    window.lacksList = filter.list != nil && list == nil
    window.listName = list?.name
    window.unknown = unknown
    window.problem = try store.problem(with: filter.terms)
    return window
  }
}

/// A stretch of the items that a query finds.
package struct LibraryWindow: Equatable, Sendable {
  package var offset: Int = 0
  package var items: [SavedItem] = []
  /// How many the query finds.
  package var matching: Int = 0
  /// How many the whole store holds.
  package var total: Int = 0
  /// Where the item that the query follows now stands, if the filter still finds it.
  package var position: Int?
  /// The filter names a list that does not exist.
  package var lacksList: Bool = false
  /// What the filter's list is called now.
  package var listName: String?
  /// How many more might fit the filter, if their facts were known.
  package var unknown: Int = 0
  /// What is wrong with one of the filter's terms.
  package var problem: String?
}
