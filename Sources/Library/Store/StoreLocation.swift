import Catalog
import Platform

/// Where a store is and how it is opened, with the steps that make or replace its file.
struct StoreLocation: Sendable {
  /// SQLite's files beside a database. They belong to that file alone.
  static let companions: [String] = ["-wal", "-shm", "-journal"]

  let path: String
  var schema: Schema = .current
  /// The name of an SQLite file system to use in place of the usual one.
  var vfs: String?
  /// Changes go to a private copy, which is then thrown away.
  var isRehearsal: Bool = false

  var isWritable: Bool { access(path, W_OK) == 0 && access(Files.folder(of: path), W_OK) == 0 }

  /// The write-ahead log is empty, so the main file holds everything.
  var isSelfContained: Bool { Files.facts(of: path + "-wal")?.size ?? 0 == 0 }

  /// One process at a time makes, backs up or replaces the file.
  func exclusively<Value>(_ body: () throws -> Value) throws -> Value {
    try Files.makeFolder(Files.folder(of: path))
    let lock: FileLock = try FileLock(path + ".lock", waitingUpTo: Database.patienceInSeconds)
    defer { lock.release() }
    return try body()
  }

  /// Fills a new database, and hands its path to `install`, so that no one ever sees half of it. Needs the lock.
  func draft(in folder: String, fill: (Database) throws -> Void, install: (String) throws -> Void) throws {
    let draft: String = "\(folder)/\(name).draft"
    Self.delete(draft)
    defer { Self.delete(draft) }
    try Files.makeFolder(folder)
    let descriptor: Int32 = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw SystemError() }
    close(descriptor)
    do {
      let database: Database = try Database(path: draft, vfs: vfs)
      try database.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = FULL")
      try fill(database)
    }
    try install(draft)
  }

  /// Makes the store's file anew, and keeps any that is there under `keptPath`. Needs the lock.
  func replace(keepingAs keptPath: String?, fill: (Database) throws -> Void) throws {
    try draft(in: Files.folder(of: path)) { database in
      try fill(database)
      try database.run("PRAGMA main.journal_mode = WAL")
    } install: { draft in
      if let keptPath {
        for suffix in ["-wal", ""] where Files.exists(path + suffix) {
          try Files.move(path + suffix, to: keptPath + suffix)
        }
      }
      for suffix in Self.companions { unlink(path + suffix) }
      try Files.move(draft, to: path)
    }
  }

  /// The file's name without its folder.
  var name: String { String(path.split(separator: "/").last ?? "") }

  private static func delete(_ path: String) {
    for suffix in companions + [""] { unlink(path + suffix) }
  }
}
