import Platform

/// Where a store is and how it is opened, with the steps that make or replace its file.
struct StoreLocation: Sendable {
  /// SQLite's files beside a database. They belong to that file alone.
  private static let companions: [String] = logs + ["-shm"]
  private static let logs: [String] = ["-wal", "-journal"]

  let path: String
  var schema: Schema = .current
  /// The name of an SQLite file system to use in place of the usual one.
  var vfs: String?
  /// Changes go to a private copy, which is then thrown away.
  var isRehearsal: Bool = false
  var isOnLocalDisk: @Sendable (_ folder: String) -> Bool = { Files.isOnLocalDisk($0) }

  var rehearsal: StoreLocation {
    var location = self
    location.isRehearsal = true
    return location
  }

  /// The file's name without its folder.
  var name: String { path.fileName }

  var isWritable: Bool { Files.isWritable(path) && Files.isWritable(Files.folder(of: realPath)) }

  /// The write-ahead log and the journal are empty, so the main file holds everything.
  var isSelfContained: Bool { Self.logs.allSatisfy { Files.facts(of: realPath + $0)?.size ?? 0 == 0 } }

  /// Where a symbolic link leads. SQLite keeps its own files there.
  private var realPath: String { Files.realPath(of: path) ?? path }

  /// A write-ahead log needs memory that all its users share, so a store that other hosts may open has a journal.
  ///
  /// To the host that serves a folder, its disk is local. So whoever reaches the store from afar leaves a mark for it.
  func journalMode() throws -> String {
    let mark: String = realPath + ".shared"
    if !Files.exists(mark) {
      guard !isOnLocalDisk(Files.folder(of: realPath)) else { return "WAL" }
      try Files.replace(mark, with: [])
    }
    return "DELETE"
  }

  /// Opens the file without writing to it, even where SQLite cannot make its own files beside it.
  func openToRead() throws -> Database {
    if isWritable || !isSelfContained {
      do {
        return try openChecked(path, immutable: false)
      } catch StoreError.Reason.full where isSelfContained {
        // A full disk has no room for SQLite's own files, which an immutable file does without.
      }
    }
    return try openChecked(path, immutable: true)
  }

  /// Opens a store or a backup, and throws unless this Blossom can read its format.
  func openChecked(_ file: String, immutable: Bool) throws -> Database {
    let database = try Database(path: file, immutable: immutable, vfs: vfs)
    _ = try schema.version(of: database)
    return database
  }

  /// A store in the present format that vanishes when closed, holding a copy of `source` if there is one.
  func privateCopy(of source: Database?, leavingEmpty: [String], now: @escaping @Sendable () -> Date) throws -> Store {
    let copy = Store(try Database(path: "", vfs: vfs), now: now, machine: Self.machineMark(forStoreAt: path))
    if let source { try copy.database.copy(from: source, leavingEmpty: leavingEmpty) }
    try schema.prepare(copy)
    try copy.database.execute("PRAGMA foreign_keys = ON")
    return copy
  }

  /// One process at a time makes, backs up or replaces the file.
  func exclusively<Value>(_ body: () throws -> Value) throws -> Value {
    try Files.makeFolder(Files.folder(of: path))
    let lock = try FileLock(path + ".lock", waitingUpTo: Database.patience)
    defer { lock.release() }
    return try body()
  }

  /// Fills a new database, and hands its path to `install`, so that no one ever sees half of it. Needs the lock.
  func draft(in folder: String, fill: (Database) throws -> Void, install: (String) throws -> Void) throws {
    let draft = "\(folder)/\(name).draft"
    Self.delete(draft, suffixes: Self.companions + [""])
    defer { Self.delete(draft, suffixes: Self.companions + [""]) }
    try Files.makeFolder(folder)
    try Files.makeNewFile(draft)
    // The connection must be closed before the file is moved, so it has a scope of its own.
    do {
      let database = try Database(path: draft, vfs: vfs)
      try database.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = FULL")
      try fill(database)
    }
    try install(draft)
  }

  /// Makes the store's file anew, and keeps any that is there under `keptPath`. Needs the lock.
  func replace(keepingAs keptPath: String?, fill: (Database) throws -> Void) throws {
    let file = realPath
    try draft(in: Files.folder(of: file)) { database in
      try fill(database)
      try database.run("PRAGMA main.journal_mode = \(try journalMode())")
    } install: { draft in
      if let keptPath {
        for suffix in Self.logs + [""] where Files.exists(file + suffix) {
          try Files.move(file + suffix, to: keptPath + suffix)
        }
      }
      Self.delete(file, suffixes: Self.companions)
      try Files.move(draft, to: file)
    }
  }

  /// A name beside the store for what a restore replaces.
  func unusedPath(replacedOn day: String) -> String {
    let first = "\(realPath).replaced-\(day)"
    var candidate = first
    var number = 1
    while Files.exists(candidate) {
      number += 1
      candidate = "\(first).\(number)"
    }
    return candidate
  }

  /// Failures are ignored: most of these files do not exist, and one that cannot be removed makes the next step fail.
  private static func delete(_ path: String, suffixes: [String]) {
    for suffix in suffixes { try? Files.removeFile(path + suffix) }
  }
}

extension StoreLocation {
  /// Tells one machine's store from the others. It is not kept in the store, so a copy elsewhere has another.
  static func machineMark(forStoreAt path: String) -> String {
    let hash = RecordID(for: "\(Environment.hostName) \(Environment.machineID ?? "") \(path)")
    return String(UInt32(truncatingIfNeeded: hash.number), radix: 16)
  }
}
