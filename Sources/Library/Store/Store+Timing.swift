import Platform

/// The library's clock, and the times of fields, by which a sync decides between two changes.
extension Store {
  /// Roughly when the clock showed this time.
  static func moment(ofClock time: Int) -> Date { Date(timeIntervalSince1970: Double(time >> 16) / 1000) }

  /// A hybrid logical clock: milliseconds since 1970 above a 16-bit count. It never goes back, whatever the date does.
  func tick() throws -> Int {
    let next: Int = min(try presentTime(), .max - 1) + 1
    clock = next
    return next
  }

  /// Makes whatever is written from now on later than a change that came from another library.
  func advanceClock(to time: Int) throws { clock = max(try presentTime(), time) }

  /// Ends a transaction that wrote. Until then, the clock is kept in memory.
  func saveClock() throws {
    guard let clock else { return }
    try database.run("UPDATE clock SET time = ?", clock)
    try addCheckpoint(at: clock)
  }

  /// Nil if there is no such record.
  func value(of column: String, at address: RecordAddress) throws -> StoredValue? {
    let sql: String = "SELECT \(column) FROM \(address.table.name) WHERE \(address.table.addressCondition)"
    return try database.first(sql, address.title.number, address.id.number) { $0.value(0) }
  }

  func setTime(of field: String, at address: RecordAddress, to time: Int) throws {
    try database.changeRows(
      "INSERT OR REPLACE INTO field_times VALUES (?, ?, ?)", [address.id.stored, field.stored, time.stored])
  }

  /// Editing a record also says that it is wanted, which outweighs an earlier deletion in another library.
  func timeEdit(of column: String, at address: RecordAddress, replacing earlier: StoredValue, at time: Int) throws {
    try setTime(of: column, at: address, to: time)
    var gone: StoredValue?
    if column != FieldEdit.deletedColumn {
      try setTime(of: FieldEdit.deletedColumn, at: address, to: time)
      if column == TimedRecord.noteColumn { gone = earlier }
    } else if earlier == false.stored, address.table.columns.contains(TimedRecord.noteColumn) {
      gone = try value(of: TimedRecord.noteColumn, at: address)
    }
    if case .text(let note) = gone { try setTime(of: TimedRecord.fieldForGivingUp(note), at: address, to: time) }
  }

  /// Says that the record's last deletion was only an undo of its making.
  func markTakenBack(_ address: RecordAddress) throws {
    try database.run(
      "INSERT OR REPLACE INTO field_times SELECT id, ?, changed FROM field_times WHERE id = ? AND field = ?",
      TimedRecord.takenBackField, address.id.number, FieldEdit.deletedColumn)
  }

  /// Times a field that matching has filled in. It is only just later than the value that it replaces, so it never
  /// outweighs the user's own choice in another library. Ids keep their time, so that a sync takes those of both sides.
  func timeLearning(of column: String, at address: RecordAddress) throws {
    guard column != TimedRecord.idsColumn else { return }
    let earlier: Int? = try database.integer(
      "SELECT changed FROM field_times WHERE id = ? AND field = ?", address.id.number, column)
    try setTime(of: column, at: address, to: min(earlier ?? 0, .max - 1) + 1)
  }

  private func presentTime() throws -> Int {
    if let clock { return clock }
    let milliseconds = Int((now().timeIntervalSince1970 * 1000).clamped(0, 1e14))
    return max(try database.savedClock() ?? 0, milliseconds << 16)
  }
}

extension Database {
  /// The library's clock, as the last write of records left it in this store or backup.
  func savedClock() throws -> Int? { try integer("SELECT time FROM clock") }
}
