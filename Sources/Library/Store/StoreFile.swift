import Catalog
import Platform

/// Opens the store when it is needed, and wraps each use in a transaction.
final class StoreFile {
  enum Purpose {
    /// The user's own change. The day's first is preceded by a backup.
    case usersChange
    /// What a service said, or a change that sees to its own backups.
    case otherChange
    /// A write that changes nothing on any screen, so other processes are not told of it.
    case bookkeeping
  }

  /// It differs after any write that a screen could show, and after the file is replaced.
  struct Version: Equatable {
    let stamp: FileStamp?
    let revision: Int?
  }

  let location: StoreLocation
  let now: @Sendable () -> Date
  let shelf: ShelfFile
  var backupFailure: StoreError.Reason?
  var hasWarnedOfBackup: Bool = false
  var hasChangesToBackUp: Bool = false
  /// As the last change that gave a receipt left it.
  var receiptedVersion: Version?
  private var store: Store?
  /// Stands in for the store where there is only a shelf.
  private var emptyStore: Store?
  /// The file as this process last left it.
  private var stamp: FileStamp?
  /// Outlives the connection, for as long as the file is untouched.
  private var filterCache: FilterCache?

  init(_ location: StoreLocation, now: @escaping @Sendable () -> Date) {
    self.location = location
    self.now = now
    shelf = ShelfFile(beside: location, now: now)
  }

  var today: Day { Day(localAt: now()) }

  /// Nil where there is no store yet.
  func read<Value>(_ body: (Store) throws -> Value) throws -> Value? {
    guard let store = try storeToRead() else { return nil }
    return try transaction(in: store, writing: false, body)
  }

  /// For what needs the shelf, which there may be before anything is saved.
  func readBesideShelf<Value>(_ body: (Store) throws -> Value) throws -> Value {
    if let value = try read(body) { return value }
    let store: Store = try emptyStore ?? location.privateCopy(of: nil, leavingEmpty: [], now: now)
    emptyStore = store
    return try transaction(in: store, writing: false, body)
  }

  func write<Value>(_ purpose: Purpose, _ body: (Store) throws -> Value) throws -> Value {
    let store = try storeToWrite()
    if purpose == .usersChange { try backUpIfPossible(.daily) }
    let database = store.database
    let changesBefore: Int = database.changeCount
    let value = try transaction(in: store, writing: true) { store in
      let value = try body(store)
      guard database.changeCount != changesBefore else { return value }
      try store.saveClock()
      if purpose != .bookkeeping { try database.run("UPDATE state SET revision = revision + 1") }
      return value
    }
    guard !location.isRehearsal, database.changeCount != changesBefore else { return value }
    // Emptying the log means that a copy of the main file alone has everything, even after a crash.
    database.emptyLog()
    if purpose != .bookkeeping { FileWatch.announce(location.path) }
    // The change is on disk, so nothing from here on may report it as lost.
    stamp = try? FileStamp(location.path)
    if purpose == .usersChange {
      hasChangesToBackUp = true
      do { try backUp(.first) } catch { noteBackupFailure(error) }
    }
    return value
  }

  /// Nil if it can't be told. The reads that follow then say why.
  var version: Version? { try? read { Version(stamp: stamp, revision: try $0.revision()) } }

  /// Lets go of the file. SQLite's index of its log lives as long as any connection, and would not fit a file that
  /// is copied over this one meanwhile.
  func close() {
    guard !location.isRehearsal else { return }
    shelf.close()
    filterCache = store?.filterCache ?? filterCache
    store = nil
  }

  /// Closes the store, so that the next use starts afresh in case the fault has been put right.
  func explain(_ error: any Error) -> StoreError {
    let reason = StoreError.Reason(error)
    if reason != .busy { close() }
    guard reason == .damaged || reason == .missing else { return StoreError(reason: reason, path: location.path) }
    return StoreError(reason: reason, path: location.path, backupDay: Backups(location).all.first?.day)
  }

  /// Whether there is a store. Its absence is an error where something shows that there was one.
  func exists() throws -> Bool {
    guard let found = try FileStamp(location.path) else {
      if let link = Files.danglingLink(in: location.path) { throw StoreError.Reason.danglingLink(link) }
      guard Backups(location).all.isEmpty else { throw StoreError.Reason.missing }
      return false
    }
    guard found.size == 0 else { return true }
    guard Backups(location).all.isEmpty, location.isSelfContained else { throw StoreError.Reason.damaged }
    return false
  }

  private func transaction<Value>(in store: Store, writing: Bool, _ body: (Store) throws -> Value) throws -> Value {
    store.shelfFile = shelf
    defer { store.clock = nil }
    return try store.database.transaction(writing: writing) {
      // A newer Blossom may have migrated the file since it was opened.
      _ = try location.schema.version(of: store.database)
      return try body(store)
    }
  }

  private func storeToRead() throws -> Store? {
    if location.isRehearsal { return try rehearsal() }
    if let store = try storeIfUntouched() { return store }
    guard try exists() else { return nil }
    if location.isWritable {
      do { return try connect() } catch StoreError.Reason.full {
        // A store on a full disk can still be read, without connecting to write.
      }
    }
    // It is not kept open, since it may soon be writable again.
    let database = try location.openToRead()
    if try isReady(database) { return Store(database, now: now) }
    return try location.privateCopy(of: database, leavingEmpty: ["pictures"], now: now)
  }

  private func storeToWrite() throws -> Store {
    if location.isRehearsal { return try rehearsal() }
    if try !exists() {
      try location.exclusively {
        guard try !exists() else { return }
        try location.replace(keepingAs: nil) { try location.schema.prepare(Store($0, now: now)) }
      }
    }
    guard location.isWritable else { throw StoreError.Reason.readOnly }
    return try storeIfUntouched() ?? connect()
  }

  /// SQLite notices only its own writes, and would go on using the pages that it remembers of an overwritten file.
  private func storeIfUntouched() throws -> Store? {
    let found = try FileStamp(location.path)
    if found != stamp || found == nil {
      store = nil
      filterCache = nil
      stamp = found
    }
    return store
  }

  private func connect() throws -> Store {
    let database = try Database(path: location.path, vfs: location.vfs)
    let store = Store(database, now: now, machine: StoreLocation.machineMark(forStoreAt: location.path))
    let isReady = try isReady(database)
    try database.execute("PRAGMA synchronous = EXTRA; PRAGMA cache_size = -6144")
    try database.execute("PRAGMA journal_mode = \(try location.journalMode())")
    if !isReady {
      try location.schema.prepare(store) { try Backups(location).make(of: database, on: today, as: .beforeUpgrade) }
      database.emptyLog()
      filterCache = nil
    }
    try database.execute("PRAGMA foreign_keys = ON")
    store.filterCache = filterCache.take()
    self.store = store
    return store
  }

  private func isReady(_ database: Database) throws -> Bool {
    try database.transaction(writing: false) {
      try location.schema.version(of: database) == location.schema.version && DerivedTables.areCurrent(in: database)
    }
  }

  private func rehearsal() throws -> Store {
    if let store { return store }
    let source: Database? = try exists() ? location.openToRead() : nil
    let copy: Store = try location.privateCopy(
      of: source, leavingEmpty: ["pictures", "details"] + DerivedTables.history, now: now)
    store = copy
    return copy
  }
}
