/// The store's format, as the migrations that lead to it. A file's `user_version` is the number that it has taken.
struct Schema: Sendable {
  typealias Migration = @Sendable (Database) throws -> Void

  /// A released migration never changes: add another, with a fixture of the version before it.
  static let current: Schema = .init(migrations: [Migration1.run, Migration2.run, Migration3.run])

  /// "Blsm", which tells this file from another program's.
  static let applicationID: Int = 0x426C_736D

  let migrations: [Migration]

  var version: Int { migrations.count }

  /// Throws unless the file is one that this Blossom can open.
  func version(of database: Database) throws -> Int {
    guard try database.integer("PRAGMA application_id") == Self.applicationID,
      let found = try database.integer("PRAGMA user_version"), found > 0
    else { throw StoreError.Reason.damaged }
    guard found <= version else { throw StoreError.Reason.newer }
    return found
  }

  /// Takes all the remaining migrations or none, and derives what is missing. Foreign keys must still be off.
  ///
  /// `beforeMigrating` runs once no one else can write, and only if a migration is due.
  func prepare(_ store: Store, beforeMigrating: () throws -> Void = {}) throws {
    let database = store.database
    try database.transaction(writing: true) {
      // Another process may have got here first.
      let found: Int = try database.integer("PRAGMA user_version") ?? 0
      guard found <= version else { throw StoreError.Reason.newer }
      if found < version {
        try beforeMigrating()
        for migration in migrations.dropFirst(max(0, found)) { try migration(database) }
        if found == 2 { try Migration3.traceViewings(in: store) }
        try database.execute("PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(version)")
      }
      if try found < version || !DerivedTables.areCurrent(in: database) { try DerivedTables.make(in: store) }
    }
  }
}
