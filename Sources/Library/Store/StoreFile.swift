import Catalog
import Platform

/// Opens the store when it is needed, and wraps each use in a transaction.
final class StoreFile {
  enum Change {
    /// By the user. The day's first is preceded by a backup.
    case personal
    /// What a service said, which can be asked again.
    case fetched
    /// Nothing that a screen shows, so no one is told.
    case bookkeeping
  }

  private let location: StoreLocation
  private let now: @Sendable () -> Date
  private var open: (store: Store, identity: UInt64?)?

  init(_ location: StoreLocation, now: @escaping @Sendable () -> Date) { (self.location, self.now) = (location, now) }

  /// Nil where there is no store yet.
  func read<Value>(_ body: (Store) throws -> Value?) throws(StoreError) -> Value? {
    try explainingFailure {
      guard let store = try storeToRead() else { return nil }
      return try transaction(in: store, writing: false, body)
    }
  }

  @discardableResult
  func write<Value>(_ change: Change = .personal, _ body: (Store) throws -> Value) throws(StoreError) -> Value {
    try explainingFailure {
      let store: Store = try storeToWrite()
      // A disk with room for the change but not for a backup should still take the change.
      do { if change == .personal { try backUp(store, daily: true) } } catch  where !Self.isDamage(error) {}
      let changesBefore: Int = store.database.changeCount
      let value: Value = try transaction(in: store, writing: true, body)
      guard !location.isRehearsal, store.database.changeCount != changesBefore else { return value }
      if change != .bookkeeping { FileWatch.announce(location.path) }
      // So that someone who copies the one file, even after a crash, has everything.
      store.database.emptyLog()
      return value
    }
  }

  /// Makes none if nothing has changed since the last, so that repeating an import pushes no older backup out.
  func backUp() throws(StoreError) {
    try explainingFailure {
      let store: Store = try storeToWrite()
      let made: Date? = Backups(location).all.first.flatMap { Files.facts(of: $0.path)?.modified }
      if let made, let changed = Files.facts(of: location.path)?.modified, changed < made { return }
      try backUp(store, daily: false)
    }
  }

  func restoreLatestBackup() throws(StoreError) -> (Backups.Backup, String?) {
    open = nil
    return try explainingFailure { try Backups(location).restoreLatest(on: today) }
  }

  private var today: Day { Day(localAt: now()) }

  private static func isDamage(_ error: any Error) -> Bool { StoreError.Reason(error) == .damaged }

  private func backUp(_ store: Store, daily: Bool) throws {
    guard !location.isRehearsal, try transaction(in: store, writing: false, { try !$0.isEmpty() }) else { return }
    try Backups(location).make(of: store.database, on: today, unlessMadeThatDay: daily)
  }

  private func transaction<Value>(in store: Store, writing: Bool, _ body: (Store) throws -> Value) throws -> Value {
    try store.database.transaction(writing: writing) {
      // A newer Blossom may have migrated the file since it was opened.
      _ = try location.schema.version(of: store.database)
      return try body(store)
    }
  }

  private func explainingFailure<Value>(_ body: () throws -> Value) throws(StoreError) -> Value {
    do { return try body() } catch {
      let reason: StoreError.Reason = StoreError.Reason(error)
      // The next use starts afresh, in case the fault has been put right.
      if !location.isRehearsal { open = nil }
      throw StoreError(
        reason, path: location.path, backupDay: reason == .damaged ? Backups(location).all.first?.day : nil)
    }
  }

  // MARK: Opening

  private func storeToRead() throws -> Store? {
    if location.isRehearsal { return try rehearsal() }
    if let store = try storeIfOpen() { return store }
    guard try exists() else { return nil }
    if location.isWritable {
      do { return try connect() } catch StoreError.Reason.full {}
    }
    // It is not kept open, since it may soon be writable again.
    let database: Database = try connectToRead()
    guard try location.schema.version(of: database) < location.schema.version else { return Store(database) }
    return try privateCopy(of: database)
  }

  private func storeToWrite() throws -> Store {
    if location.isRehearsal { return try rehearsal() }
    if try !exists() {
      try location.exclusively {
        if try !exists() { try location.replace(keepingAs: nil, fill: location.schema.migrate) }
      }
    }
    guard location.isWritable else { throw StoreError.Reason.readOnly }
    return try storeIfOpen() ?? connect()
  }

  /// An empty file counts as none, unless backups show that it once held something.
  private func exists() throws -> Bool {
    guard try Files.identity(of: location.path) != nil else { return false }
    guard Files.facts(of: location.path)?.size == 0 else { return true }
    guard Backups(location).all.isEmpty, location.isSelfContained else { throw StoreError.Reason.damaged }
    return false
  }

  /// A restore in another process puts a new file under the same name.
  private func storeIfOpen() throws -> Store? {
    if try open?.identity != Files.identity(of: location.path) { open = nil }
    return open?.store
  }

  private func connect() throws -> Store {
    let identity: UInt64? = try Files.identity(of: location.path)
    let database: Database = try Database(path: location.path, vfs: location.vfs)
    let version: Int = try location.schema.version(of: database)
    try database.execute("PRAGMA synchronous = FULL; PRAGMA cache_size = -6144")
    if version < location.schema.version {
      try Backups(location).make(of: database, on: today)
      try location.schema.migrate(database)
      database.emptyLog()
    }
    try database.execute("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON")
    let store: Store = Store(database)
    open = (store, identity)
    return store
  }

  /// Works even where SQLite cannot make its own files beside the store.
  private func connectToRead() throws -> Database {
    if location.isWritable || !location.isSelfContained {
      do {
        let database: Database = try Database(path: location.path, vfs: location.vfs)
        _ = try location.schema.version(of: database)
        return database
      } catch StoreError.Reason.full where location.isSelfContained {}
    }
    return try Database(path: location.path, immutable: true, vfs: location.vfs)
  }

  private func rehearsal() throws -> Store {
    if let open { return open.store }
    let store: Store = try privateCopy(of: exists() ? connectToRead() : nil)
    open = (store, nil)
    return store
  }

  private func privateCopy(of source: Database?) throws -> Store {
    let copy: Database = try Database(path: "", vfs: location.vfs)
    if let source {
      _ = try location.schema.version(of: source)
      try copy.copyAllButPictures(from: source)
    }
    try location.schema.migrate(copy)
    try copy.execute("PRAGMA foreign_keys = ON")
    return Store(copy)
  }
}
