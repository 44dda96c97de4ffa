import Platform

/// A record of any table as it travels: deleted or not, and with the time of each field that has been edited.
struct TimedRecord: Equatable, Sendable {
  /// A record that is to be written over what the store has.
  struct Version {
    let record: TimedRecord
    let old: TimedRecord?
    /// Given if it is just as another library sent it.
    let arrival: Int?
  }

  static let noteColumn: String = "note"
  static let idsColumn: String = "ids"
  static let columnsOfFreeText: [String] = [noteColumn, "description", "former_names"]
  /// Its time is that of the last undo which deleted the record.
  static let takenBackField: String = "taken back"

  /// Where two libraries made a record with different values, the lesser is the one that says more.
  private static let columnsThatPreferLess: [String] = ["added", "is_day_estimated", "day", "least_offset"]

  let address: RecordAddress
  var created: Int
  var isDeleted: Bool
  /// In the order of the table's columns.
  var values: [StoredValue]
  /// By column. It also has the mark of each `Opinion` that the record once had.
  var times: [String: Int]

  var table: RecordTable { address.table }

  /// When the user last made, edited, deleted or brought back the record.
  var lifeTime: Int { times[FieldEdit.deletedColumn] ?? created }

  /// It is deleted only because the user undid the change that made it.
  var isTakenBack: Bool { isDeleted && times[Self.takenBackField] == lifeTime }

  /// It was undone in one library, and is there only because another had made it too.
  var hasOutlastedUndo: Bool { !isDeleted && times[Self.takenBackField] == lifeTime - 1 }

  var latestTime: Int { times.values.reduce(created, max) }

  /// Nil if it has none to show.
  var note: String? { isDeleted ? nil : String(stored: self[Self.noteColumn]) }

  /// What other libraries are told of it. A deleted record travels without its words.
  var asSent: TimedRecord {
    guard isDeleted else { return self }
    var sent = self
    for (index, column) in table.columns.enumerated() where table.keepsPrivate(column) {
      sent.values[index] = .null
    }
    return sent
  }

  subscript(column: String) -> StoredValue { table.columns.firstIndex(of: column).map { values[$0] } ?? .null }

  /// 0 for a value that the record was made with.
  func time(of column: String) -> Int { times[column] ?? 0 }

  /// What two libraries' versions of one record come to. It is the same whichever is asked.
  func meeting(_ other: TimedRecord) -> TimedRecord {
    if let kept = outlasting(other) ?? other.outlasting(self) { return kept }
    return merged(with: other).keeping(opinions(unseenBy: other) + other.opinions(unseenBy: self))
  }

  /// For each field, the later of the two values. It is the same whichever record is asked.
  private func merged(with other: TimedRecord) -> TimedRecord {
    var merged = self
    merged.created = min(created, other.created)
    merged.times.merge(other.times, uniquingKeysWith: max)
    for (index, column) in table.columns.enumerated() where values[index] != other.values[index] {
      if other.time(of: column) > time(of: column) {
        merged.values[index] = other.values[index]
      } else if other.time(of: column) == time(of: column) {
        merged.values[index] = Self.settle(values[index], other.values[index], in: column)
      }
    }
    let deleted: String = FieldEdit.deletedColumn
    if other.time(of: deleted) > time(of: deleted) {
      merged.isDeleted = other.isDeleted
    } else if other.time(of: deleted) == time(of: deleted) {
      merged.isDeleted = isDeleted && other.isDeleted
    }
    return merged
  }

  /// If one library undid its making of a record that another library also made by itself, the other's record survives.
  /// Returns that survivor, or nil if `undone` is not such a record.
  private func outlasting(_ undone: TimedRecord) -> TimedRecord? {
    var kept: TimedRecord = merged(with: undone)
    guard !isDeleted, kept.isTakenBack, undone.created != created else { return nil }
    // It may have taken over the very rating that was undone.
    guard !opinions.contains(where: { $0.time > 0 && undone.hasGivenUp($0) }) else { return nil }
    for column in table.columns where column != Self.idsColumn || undone.time(of: column) > time(of: column) {
      kept = kept.setting(column, to: self[column])
    }
    return kept.setting(deleted: false, at: undone.lifeTime + 1)
  }

  /// With no `time`, the value is only just later than the one that it replaces.
  func setting(_ column: String, to value: StoredValue, at time: Int? = nil) -> TimedRecord {
    guard let index = table.columns.firstIndex(of: column), values[index] != value else { return self }
    var changed = self
    changed.values[index] = value
    changed.times[column] = time ?? self.time(of: column) + 1
    return changed
  }

  func setting(deleted: Bool, at time: Int) -> TimedRecord {
    var changed = self
    changed.isDeleted = deleted
    changed.times[FieldEdit.deletedColumn] = time
    return changed
  }

  /// The edits that turn this record back into `old`, or delete it if it is new.
  func inverse(over old: TimedRecord?) -> [FieldEdit] {
    guard let old else { return isDeleted ? [] : [.deleting(address)] }
    var inverse: [FieldEdit] = table.columns.indices.filter { values[$0] != old.values[$0] }.map {
      FieldEdit(address: address, column: table.columns[$0], value: old.values[$0])
    }
    if isDeleted != old.isDeleted {
      inverse.append(FieldEdit(address: address, column: FieldEdit.deletedColumn, value: old.isDeleted.stored))
    }
    return inverse
  }

  /// Chooses between two values that have the same time, as when two libraries import one title from different files.
  private static func settle(_ one: StoredValue, _ other: StoredValue, in column: String) -> StoredValue {
    var lesser = one
    var greater = other
    if !lesser.isBefore(greater) { swap(&lesser, &greater) }
    if column == idsColumn, let first = [TitleID](stored: greater), let second = [TitleID](stored: lesser) {
      let all: [TitleID] = first.adding(second)
      let lesserHasAll: Bool = all.count > first.count && all.count == second.count
      return if lesserHasAll { lesser } else { all.stored }
    }
    return if columnsThatPreferLess.contains(column) && lesser != .null { lesser } else { greater }
  }
}

extension RecordTable {
  /// Whether a column stays behind when a deleted record is sent.
  func keepsPrivate(_ column: String) -> Bool {
    self != LostNote.table && TimedRecord.columnsOfFreeText.contains(column)
  }
}

extension StoredValue {
  /// Null comes before any value.
  fileprivate func isBefore(_ other: StoredValue) -> Bool {
    switch (self, other) {
    case (.integer(let one), .integer(let other)): one < other
    case (.text(let one), .text(let other)): one.utf8.lexicographicallyPrecedes(other.utf8)
    case (.null, _), (.integer, .text): true
    default: false
    }
  }
}

extension Store {
  func timedRecord(at address: RecordAddress) throws -> TimedRecord? {
    try timedRecords(
      in: address.table, where: address.table.addressCondition, [address.title.number, address.id.number]
    ).first
  }

  /// Deleted ones count too.
  func hasRecords(in table: RecordTable, of title: RecordID) throws -> Bool {
    try database.hasRow("SELECT 1 FROM \(table.name) WHERE \(table.titleColumn) = ? LIMIT 1", title.number)
  }

  func timedRecords(in table: RecordTable, where condition: String, _ values: [Int]) throws -> [TimedRecord] {
    let end = Int32(table.columns.count + 3)
    return try database.all("\(table.selectTimedSQL) WHERE \(condition)", values: values) { row in
      let address: RecordAddress = table.address(in: row)
      var record = TimedRecord(
        address: address, created: row.integer(2), isDeleted: row.flag(end), values: (3..<end).map(row.value),
        times: [:])
      try database.forEach("SELECT field, changed FROM field_times WHERE id = ?", [address.id.number]) {
        record.times[$0.text(0)] = $0.integer(1)
      }
      return record
    }
  }
}
