import Catalog
import Platform

/// One change of the user's while it is being made. It files each inverse in the history, which is the undo.
final class ChangeRecorder {
  let store: Store
  /// A title in doubt that may be the one which this change has saved. The receipt passes it on.
  var lookalike: Item?
  /// Its place in the history. Nil until it has altered something.
  private(set) var key: Int?
  /// What the user makes by hand outweighs an earlier deletion in another library. What a file brings does not.
  var isByHand: Bool = false
  var author: PastChange.Author
  private var steps: Int = 0
  /// No record that it makes is older than this.
  private let start: Date

  init(_ store: Store) {
    self.store = store
    start = store.now()
    author = .you
  }

  /// Goes on with an earlier change, so that one undo takes back both parts. If another came between, it can't.
  init(_ store: Store, continuing earlier: Int?, by author: PastChange.Author = .you) throws {
    self.store = store
    self.author = author
    start = store.now()
    guard let earlier, let last = try store.change(numbered: earlier), !last.isUndone, last.author == author,
      try last.turn == store.latestTurn()
    else { return }
    key = earlier
    steps = try store.lastStep(of: earlier)
  }

  func apply(_ edits: [Edit]) throws {
    try record(store.apply(edits))
    guard isByHand else { return }
    for title in edits.compactMap(\.titleOfDeletedViewing).uniqued(by: \.self) {
      try record(store.apply(store.editsThatOutlastDeletions(inEntryOf: title)))
      try record(store.apply(editsThatLowerWhatIsKept(inEntryOf: title)))
    }
    // A viewing that is logged by hand has a random id, so no other library can have deleted it.
    for case .add(let address, _) in edits where address.table != Viewing.table {
      _ = try store.apply([.confirm(address, column: FieldEdit.deletedColumn)])
    }
  }

  /// For deletions that are no judgement of the user's on these records, so that importing them again works.
  func takeBack(_ deletions: [Edit]) throws { try record(store.takeBack(deletions)) }

  func apply(addingLone entry: Entry) throws { try record(store.apply(addingLone: entry)) }

  /// Names the change. One that altered nothing leaves the history as it was.
  func finish(_ summary: String) throws -> Receipt {
    if let key { try store.database.run("UPDATE changes SET summary = ? WHERE key = ?", summary, key) }
    return Receipt(summary: summary, didChange: key != nil, number: key, lookalike: lookalike)
  }

  /// Leaves out of the history a change whose steps came to nothing.
  func forget() throws {
    try store.database.run("DELETE FROM inverses WHERE change = ?", key)
    try store.database.run("DELETE FROM changes WHERE key = ?", key)
    key = nil
  }

  /// Files the inverse of what was just written.
  func record(_ inverse: [FieldEdit]) throws {
    for edit in inverse {
      steps += 1
      try store.keepInverse(edit, asStep: steps, of: key ?? begin())
    }
  }

  /// Or a new viewing that fits nothing would pass for a deleted one that the user had accepted.
  private func editsThatLowerWhatIsKept(inEntryOf title: RecordID) throws -> [Edit] {
    guard try store.title(title) != nil, let entry = try store.entry(holding: title),
      entry.keptWithUnplaced ?? 0 > 0
    else { return [] }
    let left: Int = try store.told(of: entry).unplacedCount
    return entry.titles.flatMap { $0.edits { $0.keptWithUnplaced = $0.keptWithUnplaced.map { min($0, left) } } }
  }

  private func begin() throws -> Int {
    let number: Int = try store.beginChange(by: author, at: start)
    key = number
    return number
  }
}

extension Edit {
  fileprivate var titleOfDeletedViewing: RecordID? {
    guard case .set(let edit) = self, edit.address.table == Viewing.table, edit == .deleting(edit.address) else {
      return nil
    }
    return edit.address.title
  }
}
