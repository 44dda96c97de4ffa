import Platform

/// What the user has deleted, which an import must not bring back. What was only undone is not among it.
struct UsersDeletions {
  private static let byUser: String = """
    NOT EXISTS (
      SELECT 1 FROM field_times AS undo JOIN field_times AS life USING (id, changed)
      WHERE undo.id = record.id AND undo.field = '\(TimedRecord.takenBackField)'
        AND life.field = '\(FieldEdit.deletedColumn)')
    """

  private let store: Store
  private var titlesByID: [TitleID: [RecordID]] = [:]
  /// The titles that have any such record.
  private var holders: Set<RecordID> = []
  private var lists: Set<RecordID> = []

  /// With `isIgnored`, it knows of none.
  init(in store: Store, isIgnored: Bool) throws {
    self.store = store
    guard !isIgnored else { return }
    for title in try store.database.all(Self.sql(for: Title.table), read: Title.init) {
      for id in title.ids { titlesByID[id, default: []].append(title.id) }
    }
    for table in RecordTable.filedUnderTitle {
      holders.formUnion(try store.database.recordIDs("SELECT DISTINCT title FROM (\(Self.sql(for: table)))"))
    }
    lists = Set(try store.database.recordIDs("SELECT id FROM (\(Self.sql(for: TitleList.table)))"))
  }

  func titles(withAnyOf ids: [TitleID]) -> [RecordID] {
    guard !titlesByID.isEmpty else { return [] }
    // A local id says only a name and a year.
    let firm: [TitleID] = ids.withoutLocal
    return (firm.isEmpty ? ids : firm).flatMap { titlesByID[$0] ?? [] }.uniqued(by: \.self)
  }

  func records<Kept: Record>(under titles: [RecordID]) throws -> [Kept] {
    try titles.filter(holders.contains).flatMap {
      try store.database.all(Self.sql(for: Kept.table) + " AND title = ?", $0.number, read: Kept.init)
    }
  }

  func hasList(named name: String) -> Bool { lists.contains(TitleList.id(forName: name)) }

  /// When the last of these titles was deleted.
  func moment(ofDeleting titles: [RecordID]) throws -> Date? {
    let times: [Int] = try titles.compactMap {
      try store.timedRecord(at: RecordAddress(table: Title.table, title: $0, id: $0))?.lifeTime
    }
    return times.max().map(RecordHeader.moment)
  }

  private static func sql(for table: RecordTable) -> String {
    "SELECT \(table.titleColumn), id, created, \(table.columns.joined(separator: ", ")) FROM \(table.name) AS record "
      + "WHERE deleted AND \(byUser)"
  }
}
