import Catalog
import Library

/// What every screen knows of the library.
struct LibraryState {
  /// Goes up whenever the library is to be read again.
  private(set) var revision: Int = 0
  /// Nil until it has been read.
  var status: LibraryStatus?
  var refreshActivity: RefreshActivity = .working
  var marks: [ItemID: Marks] = [:]
  /// The ids whose marks have been looked up in this revision.
  var checked: Set<ItemID> = []
  /// The latest revision in which a read failed. Nil once a later one has been read.
  var failedRevision: Int?
  /// The last failure that the user was told of.
  var toldFailure: StoreError?

  /// The user's changes that are not on disk yet, oldest first.
  private(set) var pendingChanges: [Change] = []
  /// Whether those have taken long enough to mention.
  var isSlow: Bool = false
  private(set) var lastChange: Change?
  private(set) var undoCount: Int = 0

  /// Whether the user's own last word on this item was to delete it.
  func wasJustDeleted(_ item: Item) -> Bool {
    (pendingChanges + [lastChange]).contains { change in
      guard case .remove(let items) = change else { return false }
      return items.contains { $0.allIDs.contains(item.id) }
    }
  }

  mutating func invalidate() {
    revision += 1
    checked = []
  }

  mutating func begin(_ change: Change) { pendingChanges.append(change) }

  /// `receipt` is nil if the change failed.
  mutating func finish(_ change: Change, receipt: Receipt?) {
    pendingChanges = Array(pendingChanges.dropFirst())
    if pendingChanges.isEmpty { isSlow = false }
    invalidate()
    guard let receipt else { return }
    lastChange = change
    if change == .undo && receipt.didChange { undoCount += 1 }
  }
}

extension Context {
  mutating func apply(_ change: Change) {
    library.begin(change)
    effects.append(.change(change))
  }

  /// Says what came of a change, and which key reverses it.
  mutating func finish(_ change: Change, _ result: Result<Receipt, StoreError>) {
    switch result {
    case .success(let receipt):
      library.finish(change, receipt: receipt)
      let reverse: Action = change == .undo ? .redo : .undo
      say(receipt.didChange ? Words.offer(reverse, after: receipt.summary, keys: keys) : receipt.summary)
    case .failure(let error):
      library.finish(change, receipt: nil)
      library.toldFailure = error
      show(Notice(text: error.description, isProblem: true))
    }
  }

  /// Tells of a read that failed, unless the user has heard of that failure already.
  mutating func report(_ failure: StoreError) {
    library.failedRevision = library.revision
    guard failure != library.toldFailure else { return }
    library.toldFailure = failure
    var text: String = failure.description
    if let notice, notice.isProblem { text += "\n" + notice.text }
    show(Notice(text: text, isProblem: true))
  }
}
