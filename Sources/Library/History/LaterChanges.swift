/// The changes that came after one, and are not undone, as far as they touch what that one did.
final class LaterChanges {
  /// Picks their steps, given the earlier change's number as `?1`.
  private static let steps: String = "inverses WHERE change IN (SELECT key FROM changes WHERE key > ?1 AND NOT undone)"

  private let store: Store
  private let number: Int
  /// The first of them to write each field that is shared, and its step that holds the value from before.
  private var firstWrites: [FieldKey: (change: Int, step: Int)] = [:]
  /// The first of them to write each shared record, and to delete each title or list that is still deleted.
  private var firstWriters: [RecordID: Int] = [:]
  private var deleters: [RecordID: Int] = [:]
  /// The first of them to write a record under each title and list. Read when it is first needed.
  private var fillers: [RecordID: Int]?

  init(after change: PastChange, in store: Store) throws {
    self.store = store
    number = change.number
    let shared = "AND id IN (SELECT id FROM inverses WHERE change = ?1)"
    try store.database.forEach(
      "SELECT id, field, change, step FROM \(Self.steps) \(shared) ORDER BY change DESC, step DESC", [number]
    ) { row in
      firstWrites[FieldKey(id: row.recordID(0), column: row.text(1))] = (row.integer(2), row.integer(3))
      firstWriters[row.recordID(0)] = row.integer(2)
    }
    // What is redone is wanted anew, so it brings its title or list back instead.
    guard !change.isUndone else { return }
    for table in RecordTable.all where table.holdsRecords {
      let sql = """
        SELECT id, change FROM \(Self.steps) AND record_table = ?2 AND field = ?3 AND NOT value
          AND id IN (SELECT id FROM \(table.name) WHERE deleted) ORDER BY change DESC
        """
      try store.database.forEach(sql, [number, table.name, FieldEdit.deletedColumn]) { row in
        deleters[row.recordID(0)] = row.integer(1)
      }
    }
  }

  /// The change that wrote the same field, wrote a record that the edit deletes, or deleted the record's title or list.
  func obstacle(to edit: FieldEdit) throws -> Int? {
    if let write = firstWrites[FieldKey(edit)] { return write.change }
    if edit == .deleting(edit.address), let writer = firstWriters[edit.address.id] { return writer }
    guard !deleters.isEmpty, edit.column == FieldEdit.deletedColumn, edit != .deleting(edit.address) else { return nil }
    return try store.holders(of: edit.address).compactMap { deleters[$0.id] }.min()
  }

  /// The first of them to put something under a title or on a list.
  func earliest(toFill holder: RecordAddress) throws -> Int? {
    if fillers == nil { fillers = try readFillers() }
    return fillers?[holder.id]
  }

  /// Makes the edit what undoing one of them does to that field. Returns the value that this had, if it had one.
  func replaceInverse(with edit: FieldEdit, in change: Int) throws -> StoredValue? {
    let database = store.database
    guard let write = firstWrites[FieldKey(edit)] else {
      // Steps are undone from the last to the first, so this one comes last.
      let first: Int = try database.integer("SELECT min(step) FROM inverses WHERE change = ?", change) ?? 0
      try store.keepInverse(edit, asStep: first - 1, of: change)
      return nil
    }
    let place = "WHERE change = ?1 AND step = ?2"
    let old: StoredValue? = try database.first("SELECT value FROM inverses \(place)", change, write.step) {
      $0.value(0)
    }
    try database.run("UPDATE inverses SET value = ?3 \(place)", change, write.step, edit.value)
    return old
  }

  private func readFillers() throws -> [RecordID: Int] {
    var found: [RecordID: Int] = [:]
    let sql = """
      SELECT title, change, (SELECT list FROM list_entries AS entry WHERE entry.title = step.title AND entry.id = step.id)
      FROM (SELECT * FROM \(Self.steps)) AS step ORDER BY change DESC
      """
    try store.database.forEach(sql, [number]) { row in
      found[row.recordID(0)] = row.integer(1)
      if !row.isNull(2) { found[row.recordID(2)] = row.integer(1) }
    }
    return found
  }
}

/// One field of one record.
struct FieldKey: Hashable, Comparable {
  let id: RecordID
  let column: String

  static func < (left: FieldKey, right: FieldKey) -> Bool { (left.id, left.column) < (right.id, right.column) }
}

extension FieldKey {
  init(_ edit: FieldEdit) { self.init(id: edit.address.id, column: edit.column) }
}
