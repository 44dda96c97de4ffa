import Catalog
import Platform

/// One change of the user's while it is being made. It files each inverse in the history, which is the undo.
final class ChangeRecorder {
  private static let lifetime: TimeInterval = 30 * 86_400

  let store: Store
  /// A title in doubt that may be the one which this change has saved. The receipt passes it on.
  var lookalike: Item?
  /// Its place in the history. Nil until it has altered something.
  private(set) var key: Int?
  /// What the user makes by hand outweighs an earlier deletion in another library. What a file brings does not.
  var isByHand: Bool = false
  private let isSync: Bool
  private var steps: Int = 0

  init(_ store: Store) {
    self.store = store
    isSync = false
  }

  /// Goes on with an earlier change, so that one undo takes back both parts. If another came between, it can't.
  init(_ store: Store, continuing earlier: Int?, isSync: Bool = false) throws {
    self.store = store
    self.isSync = isSync
    guard let earlier, try store.database.integer("SELECT max(key) FROM changes") == earlier,
      let last = try store.lastStandingChange(), last.key == earlier, last.isSync == isSync
    else { return }
    key = earlier
    steps = try store.database.integer("SELECT max(step) FROM inverses WHERE change = ?", earlier) ?? 0
  }

  func apply(_ edits: [Edit]) throws {
    try record(store.apply(edits))
    guard isByHand else { return }
    // A viewing that is logged by hand has a random id, so no other library can have deleted it.
    for case .add(let address, _) in edits where address.table != Viewing.table {
      _ = try store.apply([.confirm(address, column: FieldEdit.deletedColumn)])
    }
  }

  func apply(addingLone entry: Entry) throws { try record(store.apply(addingLone: entry)) }

  /// Names the change. One that altered nothing leaves the history as it was.
  func finish(_ summary: String) throws -> Receipt {
    if let key { try store.database.run("UPDATE changes SET summary = ? WHERE key = ?", summary, key) }
    if let key, isSync, try store.canRedo(), try store.change(key, sharesRecordsWithChangesWhere: "undone") {
      try store.endChanceToRedo()
    }
    return Receipt(summary: summary, didChange: key != nil, lookalike: lookalike)
  }

  /// Leaves out of the history a change whose steps came to nothing.
  func forget() throws {
    try store.database.run("DELETE FROM inverses WHERE change = ?", key)
    try store.database.run("DELETE FROM changes WHERE key = ?", key)
    key = nil
  }

  private func record(_ inverse: [FieldEdit]) throws {
    for edit in inverse {
      steps += 1
      try store.keepInverse(edit, asStep: steps, of: key ?? begin())
    }
  }

  /// A new change ends the chance to redo. A sync, which may come at any moment, ends it only if it writes the same
  /// records. Old changes go from the oldest on, so that the history has no gaps.
  private func begin() throws -> Int {
    let database: Database = store.database
    if !isSync { try store.endChanceToRedo() }
    try database.run("INSERT INTO changes (made, summary, is_sync, undone) VALUES (?, '', ?, 0)", store.now(), isSync)
    let key: Int = database.lastInsertedKey
    self.key = key
    let oldestKept: Int? = try database.integer(
      "SELECT key FROM changes WHERE made >= ? ORDER BY key LIMIT 1", store.now() - Self.lifetime)
    try database.run("DELETE FROM inverses WHERE change < ?", oldestKept)
    try database.run("DELETE FROM changes WHERE key < ?", oldestKept)
    return key
  }
}
