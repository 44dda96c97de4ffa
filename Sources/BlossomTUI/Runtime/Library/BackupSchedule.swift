import Library
import Platform

/// Backs the library up a while after the user's changes, so that a burst of them needs one backup.
@MainActor final class BackupSchedule {
  private static let delay: Duration = .seconds(30)

  private let time: TimeSource
  private let library: LibraryStore
  private let warn: @Sendable (String) -> Void
  private var task: Task<Void, any Error>?
  /// Whether a change may have come too late for the backup that is due or under way.
  private var hasNewChange: Bool = false

  init(time: TimeSource, library: LibraryStore, warn: @escaping @Sendable (String) -> Void) {
    self.time = time
    self.library = library
    self.warn = warn
  }

  var taskCount: Int {
    if task == nil { 0 } else { 1 }
  }

  func noteChange() {
    hasNewChange = true
    guard task == nil else { return }
    task = Task {
      defer { task = nil }
      while hasNewChange {
        try await time.sleep(Self.delay)
        hasNewChange = false
        if let warning = await library.backUpChanges() { warn(warning) }
      }
    }
  }

  func stop() { task?.cancel() }
}
