import Catalog

/// When a backup is made.
extension StoreFile {
  enum Occasion {
    /// Only if there is none at all. From then on, a store that goes missing is noticed.
    case first
    /// Only if there is none of today.
    case daily
    /// Whenever the records have changed since the last.
    case now
    /// The same, in place of the day's last such backup.
    case afterChanges
  }

  func backUp(_ occasion: Occasion) throws {
    guard !location.isRehearsal, isDue(occasion) else { return }
    let source: (database: Database, clock: Int?, isEmpty: Bool)? = try read { store in
      (store.database, try store.database.savedClock(), try store.count() == 0)
    }
    guard let source, !source.isEmpty, !isLatestBackup(at: source.clock, for: occasion) else { return }
    let kind: Backups.Kind = if occasion == .afterChanges { .running } else { .ordinary }
    try Backups(location).make(of: source.database, on: today, as: kind) { isDue(occasion) }
    backupFailure = nil
  }

  /// A disk with room for a change but not for a backup should still take the change. Damage should stop it.
  func backUpIfPossible(_ occasion: Occasion) throws {
    do { try backUp(occasion) } catch {
      guard StoreError.Reason(error) != .damaged else { throw error }
      noteBackupFailure(error)
    }
  }

  func noteBackupFailure(_ error: any Error) {
    // Being busy is no failure: it means that another process is making a backup.
    if StoreError.Reason(error) != .busy { backupFailure = StoreError.Reason(error) }
  }

  /// Says once that a backup failed.
  func takeBackupWarning() -> String? {
    guard !hasWarnedOfBackup, let backupFailure else { return nil }
    hasWarnedOfBackup = true
    return Backups(location).warning(of: backupFailure)
  }

  private func isDue(_ occasion: Occasion) -> Bool {
    switch occasion {
    case .first: Backups(location).all.isEmpty
    case .daily: Backups(location).all.first?.day != today
    case .now, .afterChanges: true
    }
  }

  /// Whether the latest backup holds the records as they were at this time. One that cannot be read does not.
  private func isLatestBackup(at clock: Int?, for occasion: Occasion) -> Bool {
    guard let latest = Backups(location).all.first else { return false }
    // What an import starts from must outlast the day's later backups.
    if occasion == .now && latest.kind == .running && latest.day == today { return false }
    return clock == (try? Database(path: latest.path, immutable: true).savedClock())
  }
}
