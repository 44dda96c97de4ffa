import Catalog
import Library
import Media

/// Work that is done once, whatever happens to the screen that asked for it.
enum Effect: Sendable {
  case change(Change)
  /// The library holds more than was known, as it does when it is first read.
  case libraryGrew
  /// The network is there, so what failed for want of it may work now.
  case serviceAnswered
  case play(PlayRequest)
  case stopPlaying
  case browse(url: String, name: String)
  case copy(String)
  case editNote(String)
  case runCommand(CommandRequest)
  case stopCommand(serial: Int)
  case remember(LastSearch)
  case changeSettings(SettingsChange)
  case chooseServices(ServiceChoice)
  case setUp(SetupTask)
  case addFolder(String)
  case signIn(ServerConnector.Way)
  case stopSigningIn
  case keepCopies([Pick])
  case deleteCopies([KeptCopy])
  /// The user has said something of their files, and it is on the shelf.
  case filesChanged(FileChange)
  /// A play of these is in the diary.
  case playLogged([Item])
  case sync, scan, retryPictures, redraw, suspend, quit
}

/// What shows above the footer for a moment, or for a problem until the next key.
struct Notice: Equatable, Sendable {
  let text: String
  var isProblem: Bool = false
  /// It asks something, and so stays longer.
  var isLong: Bool = false
  /// As a problem does, since nobody may be looking.
  var staysUntilKey: Bool = false

  /// It tells of work under way, and gives way to that work's outcome.
  var isProgress: Bool = false

  var waitsForKey: Bool { isProblem || staysUntilKey || isProgress }
}
