import Catalog
import Library
import Media

/// What every screen knows of the user's files.
struct ShelfState {
  /// A play that has just been logged. The rating key acts on it until another key is pressed.
  struct Logged {
    let play: Play
    let viewings: [ViewingKey]
    /// How many were logged before it with no key in between.
    let earlier: Int
  }

  /// Goes up whenever the shelf is to be read again.
  private(set) var revision: Int = 0
  /// Nil until it has been read.
  var status: ShelfStatus?
  var owned: [ItemID: OwnedTitle] = [:]
  /// The ids that have been looked up since the shelf or the library last changed.
  var checked: Set<ItemID> = []
  /// Such as `Matching 3 of 20`.
  var activity: String?
  /// The copy that this Blossom is making.
  var copying: Copier.Progress?
  var justLogged: Logged?
  /// The ids of the plays that have been asked about in this run.
  var asked: Set<Int> = []

  mutating func invalidate() {
    revision += 1
    checked = []
  }
}

/// What happened to the user's files in the background.
enum FilesEvent: Sendable {
  /// Some Blossom, perhaps this one, wrote to the shelf.
  case changed
  case activity(String?)
  case added(String, FileKeeper.ScanReport)
  case played(PlayNews)
  case trouble(String)
  case places(PlacesEvent)
}

/// What came of the user's other machines.
enum PlacesEvent: Sendable {
  case code(ServerSignIn.Code)
  case signInEnded(names: [String], failure: String?)
  /// A server that has just been connected has videos.
  case listed
  case logged(ServerLogging)
  case copying(Copier.Progress?)
  case said(String)
  case asksToDelete([KeptCopy], question: String)
}
