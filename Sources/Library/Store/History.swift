import Platform

/// The history: the inverses of the user's changes, and undoing and redoing them.
extension Store {
  private static let lastDone: String = "SELECT key, summary FROM changes WHERE NOT is_undone ORDER BY key DESC LIMIT 1"
  private static let firstUndone: String = "SELECT key, summary FROM changes WHERE is_undone ORDER BY key LIMIT 1"

  func canUndo() throws -> Bool { try database.integer(Self.lastDone) != nil }

  func canRedo() throws -> Bool { try database.integer(Self.firstUndone) != nil }

  func undo() throws -> Receipt {
    guard let summary = try reverse(Self.lastDone) else { return Change.undo.receiptWithoutEffect }
    return Receipt(summary: "Undone: \(summary)", didChange: true)
  }

  func redo() throws -> Receipt {
    guard let summary = try reverse(Self.firstUndone) else { return Change.redo.receiptWithoutEffect }
    return Receipt(summary: "Redone: \(summary)", didChange: true)
  }

  func keepInverse(_ inverse: FieldEdit, asStep step: Int, of change: Int) throws {
    let address: RecordAddress = inverse.address
    let values: [StoredValue] = [
      change.stored, step.stored, address.table.name.stored, address.title.stored, address.id.stored,
      inverse.column.stored, inverse.value,
    ]
    try database.changeRows("INSERT INTO inverses VALUES (?, ?, ?, ?, ?, ?, ?)", values)
  }

  /// Applies a change's inverse, and keeps the inverse of that in its place, so that doing it again is the redo.
  private func reverse(_ findingSQL: String) throws -> String? {
    let found: [(key: Int, summary: String)] = try database.all(findingSQL) { ($0.integer(0), $0.text(1)) }
    guard let change = found.first else { return nil }
    // The new steps are numbered on from the old, which are read a page at a time, since an import has very many.
    let lastStep: Int = try database.integer("SELECT max(step) FROM inverses WHERE change = ?", change.key) ?? 0
    var step: Int = lastStep
    while case let edits = try takeInverses(of: change.key, through: lastStep), !edits.isEmpty {
      for inverse in try apply(edits) {
        step += 1
        try keepInverse(inverse, asStep: step, of: change.key)
      }
    }
    try database.run("UPDATE changes SET is_undone = NOT is_undone WHERE key = ?", change.key)
    return change.summary.singleLine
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
      guard let table = RecordTable.all.first(where: { $0.name == row.text(1) }),
        column == FieldEdit.deletedColumn || table.columns.contains(column)
      else { throw StoreError.Reason.damaged }
      let address = RecordAddress(table: table, title: RecordID(row.integer(2)), id: RecordID(row.integer(3)))
      return .set(FieldEdit(address: address, column: column, value: row.value(5)))
    }
    try database.run("DELETE FROM inverses WHERE change = ? AND step BETWEEN ? AND ?", change, firstStep, lastStep)
    return edits
  }
}
