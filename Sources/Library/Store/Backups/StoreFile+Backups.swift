import Catalog
import Platform

/// When a backup is made.
extension StoreFile {
  enum Occasion {
    /// Only if there is none at all. From then on, a store that goes missing is noticed.
    case first
    /// Only if there is none of today.
    case daily
    /// Whenever the records have changed since the last.
    case now
    /// The same, in place of the day's last such backup. A large library makes one only now and then, unless `isIdle`.
    case afterChanges(isIdle: Bool)

    var isRunning: Bool {
      if case .afterChanges = self { true } else { false }
    }
  }

  /// In bytes. A backup of this size takes about as long as a person will wait for a command.
  private static let quickBackupSize: Int = 8 << 20
  private static let timeBetweenSlowBackups: TimeInterval = 10 * 60

  func backUp(_ occasion: Occasion) throws {
    guard !location.isRehearsal, isDue(occasion) else { return }
    let source: (database: Database, clock: Int?, isEmpty: Bool)? = try read { store in
      (store.database, try store.database.savedClock(), try store.count() == 0)
    }
    guard let source, !source.isEmpty, !isLatestBackup(at: source.clock, for: occasion) else { return }
    try Backups(location).make(of: source.database, on: today, isRunning: occasion.isRunning) { isDue(occasion) }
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
    case .now: true
    case .afterChanges(let isIdle): isIdle || isWorthTheWait
    }
  }

  private var isWorthTheWait: Bool {
    guard let latest = Backups(location).all.first, let facts = Files.facts(of: latest.path) else { return true }
    return facts.size <= Self.quickBackupSize
      || abs(now().timeIntervalSince(facts.modified)) >= Self.timeBetweenSlowBackups
  }

  /// Whether the latest backup holds the records as they were at this time. One that cannot be read does not.
  private func isLatestBackup(at clock: Int?, for occasion: Occasion) -> Bool {
    guard let latest = Backups(location).all.first else { return false }
    // What an import starts from must outlast the day's later backups.
    if case .now = occasion, latest.isRunning, latest.day == today { return false }
    return clock == (try? Database(path: latest.path, immutable: true).savedClock())
  }
}
