import Platform

extension Store {
  /// From A to Z.
  func namedLists() throws -> [TitleList] {
    let lists: [TitleList] = try database.all(TitleList.table.selectSQL + " ORDER BY created", read: TitleList.init)
    return lists.filter { $0.id != TitleList.watchlist }.sorted { $0.name.folded < $1.name.folded }
  }

  /// Whatever its case and accents.
  func list(named name: String) throws -> TitleList? {
    try namedLists().first { ListName.key(of: $0.name) == ListName.key(of: name) }
  }

  /// The list that has this name or, failing that, one that had it.
  func list(goingBy name: String) throws -> TitleList? {
    try list(named: name) ?? namedLists().first { $0.wasCalled(name) }
  }

  /// A list that is not in the store yet. Its id follows from its name, so two libraries make the same one.
  func newList(named name: String) throws -> TitleList {
    let taken = Set(try namedLists().map(\.id))
    var id = TitleList.id(forName: name)
    while taken.contains(id) { id = RecordID(for: "list after \(id.number)") }
    var list = TitleList(header: RecordHeader(id: id, title: id))
    list.name = name
    return list
  }

  /// The entries on a named list, in its order.
  func members(of list: RecordID) throws -> [(lead: RecordID, place: Int)] {
    try database.all("SELECT lead, place FROM members WHERE list = ? ORDER BY place, lead", list.number) { row in
      (row.recordID(0), row.integer(1))
    }
  }

  /// The place after the last on a list.
  func endPlace(of list: RecordID) throws -> Int {
    let last: Int = try database.integer("SELECT max(place) FROM members WHERE list = ?", list.number) ?? 0
    return min(last, .max - 1) + 1
  }

  func note(on entry: ListedEntry, in list: RecordID) throws -> String? {
    let sql = """
      SELECT note FROM title_ids JOIN list_entries USING (title)
      WHERE title_ids.id = ? AND lead = ? AND list = ? AND NOT deleted AND note > ''
      """
    for id in entry.ids {
      if let note = try database.first(sql, id.key, entry.lead.number, list.number, read: { $0.text(0) }) {
        return note
      }
    }
    return nil
  }

  func listNames(ofEntryLedBy lead: RecordID) throws -> [String] {
    let names: [String] = try database.all(
      "SELECT name FROM members JOIN lists ON lists.id = list WHERE lead = ? AND NOT deleted", lead.number
    ) { $0.text(0) }
    return names.sorted { $0.folded < $1.folded }
  }

  /// Keeps `members`, which has each entry's place on each named list.
  func listMemberships(of entry: Entry, isNew: Bool) throws {
    let lead: Int = entry.lead.id.number
    if !isNew { try database.run("DELETE FROM members WHERE lead = ?", lead) }
    for place in entry.namedListEntries.sorted(by: { $0.position < $1.position }) {
      try database.run("INSERT OR IGNORE INTO members VALUES (?, ?, ?)", lead, place.list.number, place.position)
    }
  }
}
