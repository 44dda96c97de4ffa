import Platform

/// The backups that follow a day's changes.
extension LibraryStore {
  /// In bytes. A backup of this size takes about as long as a person will wait for a command.
  private static let quickBackupSize: Int = 4 << 20

  /// Whether the user has changed anything through this object.
  package var hasChangesToBackUp: Bool { file.hasChangesToBackUp }

  package nonisolated var isQuickToBackUp: Bool {
    guard let latest = Backups(location).all.first, let facts = Files.facts(of: latest.path) else { return true }
    return facts.size <= Self.quickBackupSize
  }

  /// Makes a backup unless the latest has everything, and returns the latest's path.
  package nonisolated func backUp() async throws(StoreError) -> String? {
    // It has a connection of its own, so that it holds up no query.
    try await LibraryStore(location, now: now).use { try $0.backUp(.afterChanges) }
    return Backups(location).all.first?.path
  }

  /// As `backUp`, but a failure is only a warning, and is given once.
  package func backUpChanges() async -> String? {
    do { _ = try await backUp() } catch { file.noteBackupFailure(error.reason) }
    return file.takeBackupWarning()
  }
}
