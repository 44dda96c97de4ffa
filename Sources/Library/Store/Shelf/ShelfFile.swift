import Platform

/// Opens the shelf when it is needed, and wraps each use in a transaction.
///
/// It has a journal and no write-ahead log, so that it also works on a network disk and can be read on a full one.
final class ShelfFile {
  enum Purpose {
    /// A change to what is owned.
    case files
    /// A resume point or a play. Other processes are told of it only if it is `announced`.
    case playing(announced: Bool)
  }

  let path: String
  private let isRehearsal: Bool
  private let vfs: String?
  private let now: @Sendable () -> Date
  private var shelf: Shelf?
  private var isInTransaction: Bool = false

  init(beside store: StoreLocation, now: @escaping @Sendable () -> Date) {
    path = store.shelfPath
    isRehearsal = store.isRehearsal
    vfs = store.vfs
    self.now = now
  }

  var exists: Bool { shelf != nil || Files.exists(path) }

  /// Nil where there is no shelf yet.
  func read<Value>(_ body: (Shelf) throws -> Value) throws -> Value? {
    if isInTransaction, let shelf { return try body(shelf) }
    guard exists else { return nil }
    return try transaction(writing: false, body)
  }

  func write<Value>(_ purpose: Purpose, _ body: (Shelf) throws -> Value) throws -> Value {
    var isNews = false
    let value = try transaction(writing: true) { shelf in
      let changesBefore: Int = shelf.database.changeCount
      let value = try body(shelf)
      guard shelf.database.changeCount != changesBefore else { return value }
      switch purpose {
      case .files:
        // It is drawn at random, so that a new file can't have the revision of the one that it replaces.
        try shelf.database.run("UPDATE state SET revision = ?", Int.random(in: 0 ... .max))
        isNews = true
      case .playing(let announced): isNews = announced
      }
      return value
    }
    if isNews && !isRehearsal { FileWatch.announce(path) }
    return value
  }

  func close() {
    if !isRehearsal && !isInTransaction { shelf = nil }
  }

  /// Makes room for a new shelf. Returns where the damaged one is kept.
  func setAside() throws -> String {
    shelf = nil
    let kept = "\(path).damaged-\(Int(now().timeIntervalSince1970))"
    try Files.move(path, to: kept)
    return kept
  }

  private func transaction<Value>(writing: Bool, _ body: (Shelf) throws -> Value) throws -> Value {
    do {
      let shelf = try self.shelf ?? connect()
      self.shelf = shelf
      isInTransaction = true
      defer { isInTransaction = false }
      return try shelf.database.transaction(writing: writing) { try body(shelf) }
    } catch let fault as StoreError.Reason where fault == .busy {
      throw fault
    } catch let refusal as Refusal {
      throw refusal
    } catch {
      close()
      throw StoreError.Reason.shelf(path: path, StoreError.Reason(error))
    }
  }

  private func connect() throws -> Shelf {
    let database = try open()
    if try database.integer("PRAGMA user_version") == 0 {
      try database.transaction(writing: true) {
        // Another process may have got here first.
        if try database.integer("PRAGMA user_version") == 0 { try database.execute(Shelf.schemaSQL) }
      }
    }
    guard try database.integer("PRAGMA user_version") == Shelf.version else { throw StoreError.Reason.newer }
    // A first scan's pages stay in memory until it commits, so that others can read meanwhile.
    try database.execute("PRAGMA cache_spill = OFF")
    return Shelf(database, now: now)
  }

  private func open() throws -> Database {
    if isRehearsal {
      let copy = try Database(path: "")
      if Files.exists(path) { try copy.copy(from: Database(path: path), leavingEmpty: []) }
      return copy
    }
    if !Files.exists(path) {
      try Files.makeFolder(Files.folder(of: path))
      do { try Files.makeNewFile(path) } catch {
        guard Files.exists(path) else { throw error }
      }
    }
    return try Database(path: path, vfs: vfs)
  }
}

extension StoreLocation {
  var shelfPath: String { Files.folder(of: path) + "/files.sqlite" }
}
