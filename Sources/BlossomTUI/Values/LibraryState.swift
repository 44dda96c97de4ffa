import Catalog
import Library
import Platform

/// What every screen knows of the library.
struct LibraryState {
  /// Goes up whenever the library is to be read again.
  private(set) var revision: Int = 0
  /// Nil until it has been read.
  var status: LibraryStatus?
  var shelf: ShelfState = .init()
  /// When an episode of a saved show next airs.
  var nextAiring: Date?
  var refreshActivity: RefreshActivity = .working
  var marks: [ItemID: Marks] = [:]
  /// The ids whose marks have been looked up in this revision.
  var checked: Set<ItemID> = []
  /// The latest revision in which a read failed. Nil once a later one has been read.
  var failedRevision: Int?
  /// The last failure that the user was told of.
  var toldFailure: StoreError?
  var didSyncFail: Bool = false
  var toldSyncFailure: String?

  /// The user's changes that are not on disk yet, oldest first.
  private(set) var pendingChanges: [Change] = []
  /// Whether those have taken long enough to mention.
  var isSlow: Bool = false
  /// Whether the first of them is waiting for a show's episodes.
  var isFetching: Bool = false
  private(set) var lastChange: Change?
  /// The revision that the last change made, until a list has been read in it.
  private var unreadRevision: Int?
  private var lastReceipt: Receipt?
  private(set) var undoCount: Int = 0

  /// The titles and the lots of files under Unmatched.
  var inDoubt: Int { min((status?.inDoubt ?? 0) + (shelf.status?.inDoubt ?? 0), LibraryStatus.mostInDoubt) }

  /// What came of the last change, if that saved or marked this item.
  func lastReceipt(for item: Item) -> Receipt? {
    guard lastChange?.itemsItMayAdd.contains(where: { $0.allIDs.contains(item.id) }) == true else { return nil }
    return lastReceipt
  }

  /// Whether the user has deleted this item or taken it off To Watch, and its card may not have gone yet.
  func wasJustDeleted(_ item: Item) -> Bool {
    var changes = pendingChanges
    if let lastChange, unreadRevision != nil { changes.insert(lastChange, at: 0) }
    return changes.reversed().prefix { !$0.isUndo }.contains { change in
      switch change {
      case .remove(let items), .takeOffToWatch(let items): items.contains { $0.allIDs.contains(item.id) }
      default: false
      }
    }
  }

  /// Takes the marks that a list has read. One that was read after the last change has no card left that it deleted.
  mutating func note(_ items: some Sequence<SavedItem>, listedIn revision: Int) {
    for saved in items where saved.isSaved { marks[saved.item.id] = saved.marks }
    guard let unread = unreadRevision, revision >= unread else { return }
    unreadRevision = nil
  }

  mutating func invalidate() {
    revision += 1
    checked = []
    // Which file comes next depends on what has been watched.
    shelf.checked = []
  }

  mutating func begin(_ change: Change) { pendingChanges.append(change) }

  /// `receipt` is nil if the change failed.
  mutating func finish(_ change: Change, receipt: Receipt?) {
    pendingChanges = Array(pendingChanges.dropFirst())
    if pendingChanges.isEmpty { isSlow = false }
    isFetching = false
    invalidate()
    guard let receipt else { return }
    lastChange = change
    lastReceipt = receipt
    unreadRevision = revision
    if change.isUndo && receipt.didChange { undoCount += 1 }
  }
}

/// Whether the library's missing details and pictures are on their way.
enum RefreshActivity: Sendable {
  case working
  /// What is still missing cannot be had just now.
  case putOff
  case offline
}

/// How a sync in the background ended.
enum SyncOutcome: Equatable, Sendable {
  /// With words for what came in, if anything did.
  case done(String?)
  case failed(String)
}
