/// The library's clock, and the times of fields, by which a sync decides between two changes.
extension Store {
  private static let columnsOfDay: [String] = ["day", "origin_id", "instant", "former_days"]

  /// Moves the clock on, for one write.
  func tick() throws -> LibraryClock {
    var next: LibraryClock = try clock ?? readClock()
    next.count = min(next.count, .max - 1) + 1
    clock = next
    return next
  }

  /// Ends a transaction that wrote. Until then, the clock is kept in memory.
  func saveClock() throws {
    guard let clock else { return }
    try database.run("UPDATE clock SET time = ?, edit_time = ?", clock.count, clock.time)
    try addCheckpoint(at: clock.count, editsAfter: clock.start)
  }

  /// Nil if there is no such record.
  func value(of column: String, at address: RecordAddress) throws -> StoredValue? {
    let sql = "SELECT \(column) FROM \(address.table.name) WHERE \(address.table.addressCondition)"
    return try database.first(sql, address.title.number, address.id.number) { $0.value(0) }
  }

  func setTime(of field: String, at address: RecordAddress, to time: Int) throws {
    try database.changeRows(
      "INSERT OR REPLACE INTO field_times VALUES (?, ?, ?)", [address.id.stored, field.stored, time.stored])
  }

  /// Times the user's edit of a record, which is given as it was before. Editing a record also says that it is wanted,
  /// which outweighs an earlier deletion in another library.
  func timeEdit(of column: String, in record: TimedRecord, by clock: LibraryClock) throws {
    let time: Int = clock.time(after: record.latestTime)
    var fields: [String] = [column]
    if column != FieldEdit.deletedColumn {
      fields.append(FieldEdit.deletedColumn)
      // What a record held for a moment, as it was being made, must not pass for another library's imported rating.
      let isBeingMade = record.times.isEmpty && record.created > clock.start && record.created < clock.time
      if let opinion = record.opinion(in: column), !isBeingMade { fields.append(opinion.mark) }
      if let mark = record.markOfLastEdit(of: column) { fields.append(mark) }
      if column == record.table.ratingColumn { fields += record.displacedRatings.map(\.mark) }
    }
    for field in fields { try setTime(of: field, at: record.address, to: time) }
  }

  /// As `timeEdit`, for deleting the record. That gives up the rating and note that it has here, and no others.
  func timeDeletion(of record: TimedRecord, by clock: LibraryClock) throws {
    let time: Int = clock.time(after: record.latestTime)
    for field in [FieldEdit.deletedColumn] + (record.opinions + record.displacedRatings).map(\.mark) {
      try setTime(of: field, at: record.address, to: time)
    }
  }

  /// Says that a record's deletion or its rating came only from an undo, which has this inverse.
  func markUndoing(of inverse: FieldEdit) throws {
    let mark: String
    if inverse.column == inverse.address.table.ratingColumn {
      mark = TimedRecord.ratingUndoneField
    } else if inverse.column == FieldEdit.deletedColumn && inverse.value == false.stored {
      mark = TimedRecord.takenBackField
    } else {
      return
    }
    try database.run(
      "INSERT OR REPLACE INTO field_times SELECT id, ?, changed FROM field_times WHERE id = ? AND field = ?", mark,
      inverse.address.id.number, inverse.column)
  }

  /// Times a field that matching or a file has filled in. It is only just later than the value that it replaces, so it never
  /// outweighs the user's own choice in another library. Ids keep their time, so that a sync takes those of both sides.
  func timeLearning(of column: String, in record: TimedRecord) throws {
    guard column != TimedRecord.idsColumn else { return }
    var time: Int = min(record.time(of: column), .max - 1) + 1
    // Of two copies of a file, the one that is imported later stands. In mere milliseconds, it is before any edit.
    if Self.columnsOfDay.contains(column) && record["source"] != .null { time = max(time, try tick().time >> 16) }
    try setTime(of: column, at: record.address, to: time)
    if let replaced = record.opinion(in: column) { try setTime(of: replaced.mark, at: record.address, to: time) }
  }

  private func readClock() throws -> LibraryClock {
    let saved: (count: Int, time: Int)? = try database.first("SELECT time, edit_time FROM clock") { row in
      (row.integer(0), row.integer(1))
    }
    return LibraryClock(savedCount: saved?.count ?? 0, savedTime: saved?.time ?? 0, now: now())
  }
}

extension Database {
  /// The clock's count, as the last write of records left it in this store or backup.
  func savedClock() throws -> Int? { try integer("SELECT time FROM clock") }
}
