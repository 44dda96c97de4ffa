/// Applies one change's inverse, and keeps the inverse of that in its place, so that doing it again is the redo.
///
/// It never overwrites a later change. What it can't do for that reason it hands to that change, to be done when that
/// is undone too. So the library depends only on which changes stand, and not on the order of undoing them.
final class Reversal {
  /// Whether it altered anything that shows.
  private(set) var hasEffect: Bool = false
  /// The records that it should have altered and did not.
  private(set) var left: [RecordAddress] = []
  /// The numbers of the later changes that are the cause.
  private(set) var obstacles: Set<Int> = []
  /// The deleted titles and lists that it brought back, to hold what it restored.
  private(set) var revived: [RecordAddress] = []
  /// The records that stay, since another machine had them before the change made them here.
  private(set) var shared: [RecordAddress] = []

  private let store: Store
  private let change: PastChange
  private let later: LaterChanges
  private var step: Int
  /// Of several edits of one field, the last to be met is the one that would have stood.
  private var passedOver: [FieldKey: (edit: FieldEdit, obstacle: Int)] = [:]
  /// The records that it edits, but neither deletes nor brings back, and that are deleted.
  private var gone: Set<RecordID> = []
  /// The titles and lists to delete at the end, when it is known what they hold.
  private var emptied: [RecordID: RecordAddress] = [:]
  /// The titles and lists that hold a record which has come back.
  private var refilled: [RecordID: RecordAddress] = [:]

  /// The titles and lists that held a record which has gone.
  private var drained: [RecordID: RecordAddress] = [:]

  init(of change: PastChange, in store: Store) throws {
    self.store = store
    self.change = change
    later = try LaterChanges(after: change, in: store)
    step = try store.lastStep(of: change.number)
  }

  func run() throws {
    try findEditsOfDeletedRecords()
    let isOwnUndo: Bool = change.author == .you && !change.isUndone
    let older: Set<RecordID> = if isOwnUndo { try store.recordsMadeElsewhere(before: change) } else { [] }
    let lastStep = step
    while case let page = try store.takeInverses(of: change.number, through: lastStep), !page.isEmpty {
      var edits: [FieldEdit] = []
      for edit in page {
        try takeOverLoan(for: edit)
        if older.contains(edit.address.id) && edit == .deleting(edit.address) {
          shared.append(edit.address)
          try keep(FieldEdit(address: edit.address, column: edit.column, value: false.stored))
        } else if let obstacle = try later.obstacle(to: edit) {
          passedOver[FieldKey(edit)] = (edit, obstacle)
        } else if try !putsOff(edit) {
          edits.append(try reinstatingDisplacedRating(edit))
        }
      }
      try apply(edits)
    }
    try settleHolders()
    for key in passedOver.keys.sorted() {
      if let (edit, obstacle) = passedOver[key] { try hand(edit, to: obstacle) }
    }
    try store.turn(change)
  }

  private func findEditsOfDeletedRecords() throws {
    let edited: [RecordAddress?] = try store.database.all(
      "SELECT record_table, title, id FROM inverses WHERE change = ? GROUP BY id HAVING NOT max(field = ?)",
      change.number, FieldEdit.deletedColumn
    ) { row in
      RecordTable.named(row.text(0)).map { RecordAddress(table: $0, title: row.recordID(1), id: row.recordID(2)) }
    }
    left = try edited.compactMap(\.self).filter(store.isDeleted)
    gone = Set(left.map(\.id))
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
    for holder in try store.holders(of: address) {
      if deletes { drained[holder.id] = holder } else { refilled[holder.id] = holder }
    }
    return false
  }

  /// If the rating that is being undone has displaced another machine's, that one is what it goes back to.
  private func reinstatingDisplacedRating(_ edit: FieldEdit) throws -> FieldEdit {
    guard !change.isUndone, let column = edit.address.table.ratingColumn,
      edit.column == column || edit == .deleting(edit.address) && edit.address.table == Rating.table,
      let displaced = try store.timedRecord(at: edit.address)?.displacedRatings.last
    else { return edit }
    return FieldEdit(address: edit.address, column: column, value: displaced.value)
  }

  private func settleHolders() throws {
    var edits: [FieldEdit] = []
    for address in emptied.values.sorted(by: { $0.id < $1.id }) {
      guard try store.holdsRecords(address) else {
        edits.append(.deleting(address))
        continue
      }
      if let obstacle = try later.earliest(toFill: address) {
        try hand(.deleting(address), to: obstacle)
      } else {
        left.append(address)
        try keep(FieldEdit(address: address, column: FieldEdit.deletedColumn, value: false.stored))
      }
    }
    for address in refilled.values.sorted(by: { $0.id < $1.id }) {
      guard try store.isDeleted(address), try store.holdsRecords(address) else { continue }
      revived.append(address)
      let revival = FieldEdit(address: address, column: FieldEdit.deletedColumn, value: false.stored)
      // Only a redo makes this its own step. Redoing what was undone must not delete a title that it never deleted.
      if change.isUndone { edits.append(revival) } else { try store.lend(address) }
    }
    try apply(edits)
    for address in drained.values.sorted(by: { $0.id < $1.id }) where emptied[address.id] == nil {
      if try store.isOnLoan(address) && !store.holdsRecords(address) { try store.endLoan(of: address) }
    }
  }

  /// A change that brings a title or a list back must be the one to do so, or it could not take that back.
  private func takeOverLoan(for edit: FieldEdit) throws {
    guard edit.address.table.holdsRecords, edit.column == FieldEdit.deletedColumn, edit.value == false.stored,
      try store.isOnLoan(edit.address)
    else { return }
    try store.endLoan(of: edit.address)
    refilled[edit.address.id] = edit.address
  }

  private func hand(_ edit: FieldEdit, to obstacle: Int) throws {
    let present: StoredValue = try store.value(of: edit.column, at: edit.address) ?? .null
    let displaced: StoredValue = try later.replaceInverse(with: edit, in: obstacle) ?? present
    try keep(FieldEdit(address: edit.address, column: edit.column, value: displaced))
    guard present != edit.value else { return }
    left.append(edit.address)
    obstacles.insert(obstacle)
  }

  private func apply(_ edits: [FieldEdit]) throws {
    var inverses: ArraySlice<FieldEdit> = try store.apply(edits.map(Edit.set))[...]
    for edit in edits {
      guard let inverse = inverses.first, FieldKey(inverse) == FieldKey(edit) else {
        // It altered nothing now, but is still needed if the change is turned again.
        try keep(edit)
        continue
      }
      inverses.removeFirst()
      try keep(inverse)
      if !gone.contains(inverse.address.id) { hasEffect = true }
      // Undoing a server's viewing says that it did not happen, however often and to whichever machine that tells of it.
      let isDenial: Bool = change.author == .server && inverse.address.table == Viewing.table
      if !change.isUndone && !isDenial { try store.markUndoing(of: inverse) }
    }
  }

  private func keep(_ inverse: FieldEdit) throws {
    step += 1
    try store.keepInverse(inverse, asStep: step, of: change.number)
  }
}
