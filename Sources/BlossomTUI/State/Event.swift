import Catalog
import Library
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
  case files(FilesEvent)
  case setup(SetupEvent)
  case noteEdited(NoteEdit)
  case settingsChanged(SettingsChange, Result<Config, SettingsError>)
  case command(CommandEvent)
  /// There is no browser to open this in.
  case noBrowser(url: String, name: String)
}
