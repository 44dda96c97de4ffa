import Catalog
import Platform

/// The user's library. Any number of processes may share the file, and a change is on disk when its call returns.
package actor LibraryStore {
  /// How long the connection stays open after its last use.
  private static let idleTime: Duration = .seconds(1)

  nonisolated let location: StoreLocation
  package nonisolated let now: @Sendable () -> Date
  let file: StoreFile
  /// The numbers of the changes that were made, undone or redone through this object.
  private var ownChanges: Set<Int> = []
  /// How long to wait for another process's write.
  private let patience: Duration
  private let executor: QueueExecutor = .init(label: "library")
  private var lastUse: ContinuousClock.Instant = .now
  private var isClosingWhenIdle: Bool = false

  /// Touches no file. The store is opened on first use, and made on the first change.
  package init(path: String, now: @escaping @Sendable () -> Date = { Date() }) {
    self.init(StoreLocation(path: path), now: now)
  }

  init(_ location: StoreLocation, now: @escaping @Sendable () -> Date, patience: Duration = .seconds(30)) {
    self.location = location
    self.now = now
    self.patience = patience
    file = StoreFile(location, now: now)
  }

  package nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

  /// The same library on a private copy of the store, for a dry run. Even an old format stays as it is.
  package nonisolated func rehearsal() -> LibraryStore { LibraryStore(location.rehearsal, now: now) }

  /// The same library on a queue of its own, for long work that must not keep this one's callers waiting.
  package nonisolated func twin() -> LibraryStore { LibraryStore(location, now: now) }

  /// Yields after each change by any Blossom, this one included. Changes that come close together yield once.
  package nonisolated func changes() -> AsyncStream<Void> { FileWatch.changes(of: location.path) }

  /// Whether anything was written after the last change that `apply` gave a receipt for.
  package func hasChangedSinceReceipt() -> Bool {
    defer { closeWhenIdle() }
    guard let known = file.receiptedVersion else { return true }
    return file.version != known
  }

  package func answer<Query: LibraryQuery>(_ query: Query) async throws(StoreError) -> Query.Answer {
    try await use { file in
      if query.readsShelf && file.shelf.exists { return try file.readBesideShelf(query.read) }
      return try file.read(query.read) ?? query.answerWithoutStore
    }
  }

  /// Makes a change in one transaction, and files its inverse for `undo`.
  @discardableResult
  package func apply(_ change: Change) async throws(StoreError) -> Receipt {
    if case .files(let own) = change { return try await apply(own) }
    let receipt = try await use { [ownChanges] file in
      guard try !change.itemsItMayAdd.isEmpty || file.exists() else { return change.receiptWithoutEffect }
      do {
        var receipt: Receipt = try file.write(.usersChange) {
          try ChangeRecorder($0).make(change, ownChanges: ownChanges)
        }
        receipt.warning = file.takeBackupWarning()
        file.receiptedVersion = file.version
        return receipt
      } catch let refusal as Refusal {
        return Receipt(refusal)
      }
    }
    if let number = receipt.number { ownChanges.insert(number) }
    return receipt
  }

  /// Keeps newer details of a saved item, and joins it to any other that they prove to be the same.
  package func refresh(_ id: ItemID, with detail: Detail) async throws(StoreError) {
    try await use { file in
      if try file.exists() { try file.write(.otherChange) { try $0.keep(detail, for: id) } }
    }
  }

  /// Reads the whole file, and throws if any of it is damaged.
  package func check() async throws(StoreError) -> StoreReport {
    try await use { file in
      let items: Int? = try file.read { store in
        try store.database.checkIntegrity()
        return try store.count()
      }
      return StoreReport(
        items: items ?? 0, schemaVersion: file.location.schema.version,
        latestBackup: Backups(file.location).all.first?.path)
    }
  }

  /// Whether there is a store that can be read. There is none until the first change.
  func hasStore() async throws(StoreError) -> Bool { try await read { _ in true } ?? false }

  /// Returns nil if `body` does, or if there is no store.
  func read<Value: Sendable>(_ body: @Sendable (Store) throws -> Value?) async throws(StoreError) -> Value? {
    try await use { try $0.read(body)?.flatMap(\.self) }
  }

  func write<Value: Sendable>(_ purpose: StoreFile.Purpose, _ body: @Sendable (Store) throws -> Value)
    async throws(StoreError) -> Value
  {
    try await use { try $0.write(purpose, body) }
  }

  /// Runs `body`, again and again while another process holds the store, until patience ends or the task is cancelled.
  /// Other calls get their turn between tries, so reading goes on while a change waits.
  func use<Value: Sendable>(_ body: @Sendable (StoreFile) throws -> Value) async throws(StoreError) -> Value {
    let deadline: ContinuousClock.Instant = .now + patience
    defer { closeWhenIdle() }
    while true {
      do { return try body(file) } catch {
        let failure: StoreError = file.explain(error)
        guard failure.reason == .busy, !Task.isCancelled, .now < deadline else { throw failure }
        // A cancelled wait only means one more try.
        try? await Task.sleep(for: .milliseconds(2))
      }
    }
  }

  /// For when the user's region changes. Where titles stream is then unknown, until their details are fetched again.
  package func forgetWhereToWatch() async throws(StoreError) {
    guard try await hasStore() else { return }
    try await write(.otherChange) { store in
      try store.database.execute(
        """
        UPDATE details SET fetched = 0 WHERE key IN (SELECT key FROM tags WHERE streams IS NOT NULL);
        UPDATE listing SET due = 0 WHERE facts IN (SELECT key FROM tags WHERE streams IS NOT NULL);
        UPDATE tags SET streams = NULL, services = NULL;
        DELETE FROM news_marks WHERE \(Store.isOfRegionSQL);
        """)
    }
  }

  private func closeWhenIdle() {
    lastUse = .now
    guard !isClosingWhenIdle else { return }
    isClosingWhenIdle = true
    Task.detached { [weak self] in
      while let moment = await self?.closeIfIdle() { try await Task.sleep(until: moment) }
    }
  }

  /// Returns nil if it has closed the connection, or else the moment at which to look again.
  private func closeIfIdle() -> ContinuousClock.Instant? {
    let moment: ContinuousClock.Instant = lastUse + Self.idleTime
    guard moment <= .now else { return moment }
    isClosingWhenIdle = false
    file.close()
    return nil
  }
}

/// What a check found in a store that is whole.
package struct StoreReport: Equatable, Sendable {
  package var items: Int
  package var schemaVersion: Int
  /// Its path.
  package var latestBackup: String?
}
