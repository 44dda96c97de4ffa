import Platform

/// The history: the list of changes, and the inverse of each.
extension Store {
  private static let lifetime: TimeInterval = 30 * 86_400
  /// Old changes are deleted by the date of this many changes ago, so that a few under a wrong date delete none.
  private static let changesToTrustDate: Int = 20

  /// What plain undo takes back.
  func lastOwnChange() throws -> PastChange? {
    let own = "'\(PastChange.Author.you)', '\(PastChange.Author.player)'"
    return try changes(where: "NOT undone AND author IN (\(own)) ORDER BY turn DESC LIMIT 1").first
  }

  /// What plain redo makes again.
  func lastUndoneChange() throws -> PastChange? { try changes(where: "undone ORDER BY turn DESC LIMIT 1").first }

  func change(numbered number: Int) throws -> PastChange? { try changes(where: "key = ?2", [number]).first }

  /// Among those of the last 30 days. The condition's values start at `?2`.
  func changes(where condition: String, _ values: [Int] = []) throws -> [PastChange] {
    guard let oldest = try oldestChange(keptAt: now()) else { return [] }
    let sql = "SELECT key, made, summary, author, undone, turn FROM changes WHERE key >= ?1 AND \(condition)"
    return try database.all(sql, values: [oldest] + values) { row in
      PastChange(
        number: row.integer(0), made: row.date(1), summary: row.text(2).singleLine,
        author: PastChange.Author(rawValue: row.text(3)) ?? .sync, isUndone: row.flag(4), turn: row.integer(5))
    }
  }

  /// Returns the new change's number.
  func beginChange(by author: PastChange.Author, at start: Date) throws -> Int {
    try database.run(
      "INSERT INTO changes VALUES (NULL, ?1, '', ?2, 0, ?3, ?1)", start, author.rawValue, try latestTurn() + 1)
    let number: Int = database.lastInsertedKey
    try deleteOldChanges()
    return number
  }

  /// The last change of the user's that stands, and made this viewing or gave it its origin.
  func ownChange(thatImported viewing: RecordID) throws -> Int? {
    let sql = """
      SELECT change FROM inverses JOIN changes ON key = change
      WHERE id = ? AND field IN (?, 'origin_id') AND author = ? AND NOT undone ORDER BY change DESC LIMIT 1
      """
    return try database.integer(sql, viewing.number, FieldEdit.deletedColumn, PastChange.Author.you.rawValue)
  }

  /// Makes a change's last steps those of another.
  func moveInverses(of change: Int, after step: Int, to other: Int) throws {
    try database.run(
      "UPDATE inverses SET change = ?3, step = step - ?2 + ?4 WHERE change = ?1 AND step > ?2", change, step, other,
      try lastStep(of: other))
  }

  /// The records that undoing it would delete, though a sync has shown since that another machine had them before.
  func recordsMadeElsewhere(before change: PastChange) throws -> Set<RecordID> {
    guard try database.hasRow("SELECT 1 FROM received UNION ALL SELECT 1 FROM merged_files") else { return [] }
    // Store 2 timed a change just after its first write.
    let start: Int = LibraryClock.time(at: change.made - 2)
    var found: Set<RecordID> = []
    for table in RecordTable.all {
      let sql = """
        SELECT step.id FROM inverses AS step
        JOIN \(table.name) AS record ON record.\(table.titleColumn) = step.title AND record.id = step.id
        WHERE change = ?1 AND record_table = ?2 AND field = ?3 AND step.value AND record.created < ?4
          AND NOT EXISTS (SELECT 1 FROM field_times WHERE id = step.id AND field = ?3 AND changed >= ?4)
        """
      try database.forEach(sql, [change.number, table.name, FieldEdit.deletedColumn, start]) {
        found.insert($0.recordID(0))
      }
    }
    return found
  }

  /// Notes that a change has just been undone or redone.
  func turn(_ change: PastChange) throws {
    try database.run(
      "UPDATE changes SET undone = NOT undone, turn = ?, turned = ? WHERE key = ?", try latestTurn() + 1, now(),
      change.number)
  }

  /// False if the date lies before most of the history, and so has probably been set back.
  func isDateLikely() throws -> Bool {
    let sql = "SELECT min(made) FROM (SELECT made FROM changes ORDER BY key DESC LIMIT ?)"
    let earliest: Date? = try database.first(sql, Self.changesToTrustDate) { $0.date(0) }
    return earliest ?? .distantPast <= now()
  }

  func latestTurn() throws -> Int { try database.integer("SELECT max(turn) FROM changes") ?? 0 }

  /// 0 if the change has no steps.
  func lastStep(of change: Int) throws -> Int {
    try database.integer("SELECT max(step) FROM inverses WHERE change = ?", change) ?? 0
  }

  func keepInverse(_ inverse: FieldEdit, asStep step: Int, of change: Int) throws {
    let address: RecordAddress = inverse.address
    let values: [StoredValue] = [
      change.stored, step.stored, address.table.name.stored, address.title.stored, address.id.stored,
      inverse.column.stored, inverse.value,
    ]
    try database.changeRows("INSERT INTO inverses VALUES (?, ?, ?, ?, ?, ?, ?)", values)
  }

  /// Removes a page of steps from the end, and returns them last first. An import has very many.
  func takeInverses(of change: Int, through lastStep: Int) throws -> [FieldEdit] {
    var firstStep = lastStep
    let edits: [FieldEdit] = try database.all(
      """
      SELECT step, record_table, title, id, field, value FROM inverses WHERE change = ? AND step <= ?
      ORDER BY step DESC LIMIT 1000
      """, change, lastStep
    ) { row in
      firstStep = row.integer(0)
      // These names go into a statement, so only known ones may pass.
      let column: String = row.text(4)
      guard let table = RecordTable.named(row.text(1)),
        column == FieldEdit.deletedColumn || table.columns.contains(column)
      else { throw StoreError.Reason.damaged }
      let address = RecordAddress(table: table, title: row.recordID(2), id: row.recordID(3))
      return FieldEdit(address: address, column: column, value: row.value(5))
    }
    try database.run("DELETE FROM inverses WHERE change = ? AND step BETWEEN ? AND ?", change, firstStep, lastStep)
    return edits
  }

  func isDeleted(_ address: RecordAddress) throws -> Bool {
    try value(of: FieldEdit.deletedColumn, at: address) == true.stored
  }

  /// The title that a record is filed under and, for a list's entry, the list.
  func holders(of address: RecordAddress) throws -> [RecordAddress] {
    guard RecordTable.filedUnderTitle.contains(address.table) else { return [] }
    let title = RecordAddress(table: Title.table, title: address.title, id: address.title)
    guard address.table == ListEntry.table, let list = RecordID(stored: try value(of: "list", at: address) ?? .null)
    else { return [title] }
    return [title, RecordAddress(table: TitleList.table, title: list, id: list)]
  }

  /// Whether a title or a list has any record that is not deleted.
  func holdsRecords(_ holder: RecordAddress) throws -> Bool {
    guard holder.table == Title.table else {
      return try database.hasRow("SELECT 1 FROM list_entries WHERE list = ? AND NOT deleted LIMIT 1", holder.id.number)
    }
    return try RecordTable.filedUnderTitle.contains { table in
      try database.hasRow("SELECT 1 FROM \(table.name) WHERE title = ? AND NOT deleted LIMIT 1", holder.id.number)
    }
  }

  /// A change is kept for 30 days after it was last made, undone or redone. So are all after it, since they may stand
  /// in its way.
  private func oldestChange(keptAt moment: Date) throws -> Int? {
    try database.integer("SELECT key FROM changes WHERE turned >= ? ORDER BY key LIMIT 1", moment - Self.lifetime)
  }

  private func deleteOldChanges() throws {
    let earlier: Date? = try database.first(
      "SELECT made FROM changes ORDER BY key DESC LIMIT 1 OFFSET ?", Self.changesToTrustDate
    ) { $0.date(0) }
    guard let earlier, let oldest = try oldestChange(keptAt: min(earlier, now())) else { return }
    try database.run("DELETE FROM inverses WHERE change < ?", oldest)
    try database.run("DELETE FROM changes WHERE key < ?", oldest)
  }
}

extension RecordTable {
  var holdsRecords: Bool { self == Title.table || self == TitleList.table }
}
