import Platform

/// One step of the history.
struct PastChange {
  let key: Int
  let made: Date
  let summary: String
  let isSync: Bool
}

/// The history: the inverses of the user's changes, and undoing and redoing them.
extension Store {
  /// For this long after a change, undo takes back that change rather than a sync that came after it.
  private static let timeToRegret: TimeInterval = 5 * 60

  func canUndo() throws -> Bool { try lastStandingChange() != nil }

  func canRedo() throws -> Bool { try lastUndoneChange() != nil }

  func lastStandingChange() throws -> PastChange? { try firstChange(where: "NOT undone ORDER BY key DESC") }

  /// Passes over syncs to reach a recent change of this program's, which are those from `firstOwnChange` on.
  /// A sync that has written the same records must go first.
  func undo(firstOwnChange: Int? = nil) throws -> Receipt {
    guard var change = try lastStandingChange() else { return Change.undo.receiptWithoutEffect }
    if let firstOwnChange, let own = try ownChange(behind: change, from: firstOwnChange) { change = own }
    try reverse(change, isUndo: true)
    let place: Int = try database.integer("SELECT max(undone) FROM changes WHERE undone") ?? 0
    try database.run("UPDATE changes SET undone = ? + 1 WHERE key = ?", place, change.key)
    return Receipt(summary: "Undone: \(change.summary)", didChange: true)
  }

  func redo() throws -> Receipt {
    guard let change = try lastUndoneChange() else { return Change.redo.receiptWithoutEffect }
    try reverse(change, isUndo: false)
    var key: Int = change.key
    // It is now the last change, also if a sync has come since it was undone.
    if let last = try lastStandingChange(), last.key > key {
      key = (try database.integer("SELECT max(key) FROM changes") ?? 0) + 1
      try database.run("UPDATE inverses SET change = ? WHERE change = ?", key, change.key)
    }
    try database.run("UPDATE changes SET undone = 0, key = ?, made = ? WHERE key = ?", key, now(), change.key)
    return Receipt(summary: "Redone: \(change.summary)", didChange: true)
  }

  func endChanceToRedo() throws {
    try database.run("DELETE FROM inverses WHERE change IN (SELECT key FROM changes WHERE undone)")
    try database.run("DELETE FROM changes WHERE undone")
  }

  /// Whether a change wrote any record that other changes wrote too. `condition` picks those, and has `key` as `?1`.
  func change(_ key: Int, sharesRecordsWithChangesWhere condition: String) throws -> Bool {
    try database.hasRow(
      """
      SELECT 1 FROM inverses WHERE change IN (SELECT key FROM changes WHERE \(condition))
        AND id IN (SELECT id FROM inverses WHERE change = ?1) LIMIT 1
      """, key)
  }

  func keepInverse(_ inverse: FieldEdit, asStep step: Int, of change: Int) throws {
    let address: RecordAddress = inverse.address
    let values: [StoredValue] = [
      change.stored, step.stored, address.table.name.stored, address.title.stored, address.id.stored,
      inverse.column.stored, inverse.value,
    ]
    try database.changeRows("INSERT INTO inverses VALUES (?, ?, ?, ?, ?, ?, ?)", values)
  }

  /// The user's last change, if it is recent, and only syncs that wrote other records have come after it.
  private func ownChange(behind last: PastChange, from firstOwnChange: Int) throws -> PastChange? {
    guard let own = try firstChange(where: "NOT undone AND NOT is_sync ORDER BY key DESC"), own.key != last.key else {
      return nil
    }
    guard own.key >= firstOwnChange, own.made > now() - Self.timeToRegret else { return nil }
    if try change(own.key, sharesRecordsWithChangesWhere: "NOT undone AND key > ?1") { return nil }
    return own
  }

  private func lastUndoneChange() throws -> PastChange? { try firstChange(where: "undone ORDER BY undone DESC") }

  private func firstChange(where condition: String) throws -> PastChange? {
    try database.first("SELECT key, made, summary, is_sync FROM changes WHERE \(condition) LIMIT 1") { row in
      PastChange(key: row.integer(0), made: row.date(1), summary: row.text(2).singleLine, isSync: row.flag(3))
    }
  }

  /// Applies a change's inverse, and keeps the inverse of that in its place, so that doing it again is the redo.
  private func reverse(_ change: PastChange, isUndo: Bool) throws {
    // The new steps are numbered on from the old, which are read a page at a time, since an import has very many.
    let lastStep: Int = try database.integer("SELECT max(step) FROM inverses WHERE change = ?", change.key) ?? 0
    var step: Int = lastStep
    while true {
      let edits: [Edit] = try takeInverses(of: change.key, through: lastStep)
      if edits.isEmpty { return }
      for inverse in try apply(edits) {
        step += 1
        try keepInverse(inverse, asStep: step, of: change.key)
        let hasDeleted: Bool = inverse.column == FieldEdit.deletedColumn && inverse.value == false.stored
        if isUndo && hasDeleted { try markTakenBack(inverse.address) }
      }
    }
  }

  /// Removes a page of steps from the end, and returns them last first.
  private func takeInverses(of change: Int, through lastStep: Int) throws -> [Edit] {
    var firstStep: Int = lastStep
    let edits: [Edit] = try database.all(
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
      return .set(FieldEdit(address: address, column: column, value: row.value(5)))
    }
    try database.run("DELETE FROM inverses WHERE change = ? AND step BETWEEN ? AND ?", change, firstStep, lastStep)
    return edits
  }
}
