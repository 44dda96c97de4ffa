import Platform

/// Making the backups that follow a day's changes, and going back to one.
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

  /// The backups, the latest first.
  package func restorePoints() -> [RestorePoint] { file.restorePoints() }

  /// Changes nothing. With no file named, the plan is for the latest backup that is whole.
  package func planRestore(from path: String? = nil) async throws(StoreError) -> RestorePlan {
    try await use { try $0.planRestore(from: path) }
  }

  package func restore(_ plan: RestorePlan) async throws(StoreError) -> RestoreResult {
    try await use { try Self.restore(plan, to: $0) }
  }

  private static func restore(_ plan: RestorePlan, to file: StoreFile) throws -> RestoreResult {
    let source: Database = try file.open(plan.source.path)
    guard plan.present != nil else { return try file.replaceFile(with: source, isRepair: plan.isRepair) }
    let backup: Store = try file.location.privateCopy(of: source, leavingEmpty: ["pictures", "details"], now: file.now)
    let keptPath: String = file.location.unusedPath(replacedOn: file.today.description)
    let name: String = plan.source.day.map { "the backup of \($0)" } ?? plan.source.path.singleLine
    let receipt = try file.write(.otherChange) { store in
      // The lock is held by now, so no change can slip in between this copy and the restore.
      try file.location.exclusively { try Backups(file.location).writeRecords(of: store.database, to: keptPath) }
      let recorder = ChangeRecorder(store)
      try recorder.takeRecords(from: backup)
      return try recorder.finish("Restored \(name)")
    }
    if receipt.didChange { file.hasChangesToBackUp = true }
    return RestoreResult(keptPath: keptPath, canBeUndone: receipt.didChange)
  }
}
