import Platform

/// Applies one change's inverse, and keeps the inverse of that in its place, so that doing it again is the redo.
///
/// It never overwrites a later change. A record that one of those wrote is left as it is, and a title or a list is
/// deleted only once nothing is filed under it.
final class Reversal {
  /// The changes after number `?1`, whose turn was `?2`, that are not undone.
  private static let laterChanges: String = "SELECT key FROM changes WHERE key > ?1 AND turn > ?2 AND NOT undone"

  /// Whether it altered anything.
  private(set) var hasEffect: Bool = false
  /// The records that it should have altered and did not.
  private(set) var left: [RecordAddress] = []
  /// The deleted titles and lists that it brought back, to hold what it restored.
  private(set) var revived: [RecordAddress] = []

  private let store: Store
  private let change: PastChange
  private var step: Int = 0
  /// The titles and lists to delete at the end, when it is known what they hold.
  private var emptied: [RecordID: RecordAddress] = [:]
  /// The titles and lists that hold a record which has come back.
  private var refilled: [RecordID: RecordAddress] = [:]

  init(of change: PastChange, in store: Store) {
    self.store = store
    self.change = change
  }

  func run() throws {
    let barred: Set<RecordID> = try recordsOfLaterChanges().union(deletedRecordsThatItOnlyEdits())
    // Of several steps for one field, the last to be met is the one that would have stood.
    var passedOver: [RecordID: [String: FieldEdit]] = [:]
    let lastStep: Int = try store.lastStep(of: change.number)
    step = lastStep
    while case let page = try store.takeInverses(of: change.number, through: lastStep), !page.isEmpty {
      var edits: [FieldEdit] = []
      for edit in page {
        if barred.contains(edit.address.id) {
          passedOver[edit.address.id, default: [:]][edit.column] = edit
        } else if try !putsOff(edit) {
          edits.append(edit)
        }
      }
      try apply(edits)
    }
    try settleHolders()
    for edits in passedOver.values {
      let missed: FieldEdit? = try edits.values.first { try store.value(of: $0.column, at: $0.address) != $0.value }
      if let missed { left.append(missed.address) }
    }
    try store.turn(change)
  }

  /// The later changes that wrote what was left, or something that it holds. The latest comes first.
  func changesInTheWay() throws -> [PastChange] {
    var ids = Set<RecordID>(left.map(\.id))
    for list in left where list.table == TitleList.table {
      ids.formUnion(
        try store.database.recordIDs("SELECT id FROM list_entries WHERE list = ? AND NOT deleted", list.id.number))
    }
    var numbers: Set<Int> = []
    let sql: String = "SELECT change, title, id FROM inverses WHERE change IN (\(Self.laterChanges))"
    try store.database.forEach(sql, [change.number, change.turn]) { row in
      if ids.contains(row.recordID(1)) || ids.contains(row.recordID(2)) { numbers.insert(row.integer(0)) }
    }
    return try numbers.sorted(by: >).compactMap(store.change(numbered:))
  }

  private func recordsOfLaterChanges() throws -> Set<RecordID> {
    let sql: String = """
      SELECT id FROM inverses WHERE change IN (\(Self.laterChanges))
        AND id IN (SELECT id FROM inverses WHERE change = ?1)
      """
    return Set(try store.database.recordIDs(sql, change.number, change.turn))
  }

  /// An edit of a record that is gone would show nowhere.
  private func deletedRecordsThatItOnlyEdits() throws -> [RecordID] {
    let edited: [RecordAddress?] = try store.database.all(
      "SELECT record_table, title, id FROM inverses WHERE change = ? GROUP BY id HAVING NOT max(field = ?)",
      change.number, FieldEdit.deletedColumn
    ) { row in
      RecordTable.named(row.text(0)).map { RecordAddress(table: $0, title: row.recordID(1), id: row.recordID(2)) }
    }
    return try edited.compactMap(\.self).filter(store.isDeleted).map(\.id)
  }

  /// Whether the edit deletes a title or a list, which must wait until the end.
  private func putsOff(_ edit: FieldEdit) throws -> Bool {
    guard edit.column == FieldEdit.deletedColumn else { return false }
    let address: RecordAddress = edit.address
    let deletes: Bool = edit.value == true.stored
    if address.table.holdsRecords {
      emptied[address.id] = if deletes { address } else { nil }
      return deletes
    }
    if !deletes {
      for holder in try store.holders(of: address) { refilled[holder.id] = holder }
    }
    return false
  }

  private func settleHolders() throws {
    var edits: [FieldEdit] = []
    for address in emptied.values.sorted(by: { $0.id < $1.id }) {
      if try store.holdsRecords(address) { left.append(address) } else { edits.append(.deleting(address)) }
    }
    for address in refilled.values.sorted(by: { $0.id < $1.id }) {
      guard try store.isDeleted(address), try store.holdsRecords(address) else { continue }
      revived.append(address)
      edits.append(FieldEdit(address: address, column: FieldEdit.deletedColumn, value: false.stored))
    }
    try apply(edits)
  }

  private func apply(_ edits: [FieldEdit]) throws {
    for inverse in try store.apply(edits.map(Edit.set)) {
      hasEffect = true
      step += 1
      try store.keepInverse(inverse, asStep: step, of: change.number)
      let hasDeleted: Bool = inverse.column == FieldEdit.deletedColumn && inverse.value == false.stored
      if hasDeleted && !change.isUndone { try store.markTakenBack(inverse.address) }
    }
  }
}

extension RecordTable {
  /// Whether other records are filed under its own.
  var holdsRecords: Bool { self == Title.table || self == TitleList.table }
}

extension Store {
  fileprivate func isDeleted(_ address: RecordAddress) throws -> Bool {
    try value(of: FieldEdit.deletedColumn, at: address) == true.stored
  }

  /// The title that a record is filed under and, for a list's entry, the list.
  fileprivate func holders(of address: RecordAddress) throws -> [RecordAddress] {
    guard RecordTable.filedUnderTitle.contains(address.table) else { return [] }
    let title = RecordAddress(table: Title.table, title: address.title, id: address.title)
    guard address.table == ListEntry.table, let list = RecordID(stored: try value(of: "list", at: address) ?? .null)
    else { return [title] }
    return [title, RecordAddress(table: TitleList.table, title: list, id: list)]
  }

  /// Whether a title or a list has any record that is not deleted.
  fileprivate func holdsRecords(_ holder: RecordAddress) throws -> Bool {
    guard holder.table == Title.table else {
      return try database.hasRow("SELECT 1 FROM list_entries WHERE list = ? AND NOT deleted LIMIT 1", holder.id.number)
    }
    return try RecordTable.filedUnderTitle.contains { table in
      try database.hasRow("SELECT 1 FROM \(table.name) WHERE title = ? AND NOT deleted LIMIT 1", holder.id.number)
    }
  }
}
