import Formats
import Library
import Settings

/// Work that brings things in, takes them out or connects Blossom, and goes on whichever screen shows.
enum SetupTask: Sendable {
  case importFile(ImportRequest)
  /// The path is as it was typed.
  case export(ExportFormat, to: String)
  case addKey(String)
  /// Syncs once, and keeps the target if that works.
  case startSyncing(SyncTarget)
  case stopSyncing
}

enum SetupEvent: Sendable {
  case importing(ImportProgress)
  case imported(ImportReport)
  /// The file can't be read, perhaps for want of an answer.
  case unread(ImportRequest, FileError)
  case importFailed(String)
  case exported(Notice)
  case keyAdded(isInUse: Bool)
  case keyRefused(String)
  /// Nil once syncing has been stopped.
  case syncsWith(SyncTarget?, news: String?)
  /// With the task, so that what was typed for it can be corrected.
  case failed(String, SetupTask?)
}

struct ImportRequest: Equatable, Sendable {
  /// From the root.
  let path: String
  var options: ImportOptions = .init()
}

/// Where the import that the user started here stands.
enum ImportState {
  /// With no progress, the file is being read.
  case running(name: String, ImportProgress?)
  case done(name: String, ImportReport)
  case failed(String)
}
