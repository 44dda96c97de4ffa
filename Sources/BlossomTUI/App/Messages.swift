import Catalog
import Library
import Platform
import Settings
import Terminal

/// Something that happened.
enum Event: Sendable {
  case input(Input)
  case resized(Size)
  case capabilities(Capabilities)
  case answered(JobResult)
  /// A change that the user made here is on disk, or has failed.
  case changeFinished(Change, Result<Receipt, StoreError>)
  /// The change that is being made has to wait for a show's episodes.
  case fetchingEpisodes
  /// Some Blossom, perhaps this one, wrote to the library.
  case libraryChanged
  case refreshing(RefreshActivity)
  case synced(SyncOutcome)
  case backupFailed(warning: String)
  case playback(PlaybackEvent)
  case noteEdited(NoteEdit)
  case settingsChanged(SettingsChange, Result<Config, SettingsError>)
  case command(CommandEvent)
  /// There is no browser to open this in.
  case noBrowser(url: String, name: String)
}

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
  case sync, retryPictures, redraw, suspend, quit
}

/// What shows above the footer for a moment, or for a problem until the next key.
struct Notice: Equatable, Sendable {
  let text: String
  var isProblem: Bool = false
  /// It asks something, and so stays longer.
  var isLong: Bool = false
}
