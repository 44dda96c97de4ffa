import CSQLite
import Platform

/// One connection to SQLite, with its prepared statements.
final class Database {
  /// How long a statement waits for another process before it fails as busy. The caller may then try again.
  static let patience: Duration = .milliseconds(100)

  private static let setUpSQLite: Void = blossom_sqlite_skip_memory_statistics()

  /// The URI that it was opened with.
  let address: String
  private let handle: OpaquePointer
  private var statements: [StatementKey: OpaquePointer] = [:]

  /// Opens a file that exists, or for an empty path a private one that vanishes when closed.
  /// An `immutable` file is read with no locks and no files beside it.
  init(path: String, immutable: Bool = false, vfs: String? = nil) throws {
    Self.setUpSQLite
    address = Self.address(of: path) + (immutable ? "?immutable=1" : "")
    var opened: OpaquePointer?
    let flags: Int32 = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX
    let code: Int32 = sqlite3_open_v2(address, &opened, flags, vfs)
    guard code == SQLITE_OK, let opened else {
      defer { sqlite3_close(opened) }
      throw StoreError.Reason(sqliteCode: code, systemCode: sqlite3_system_errno(opened))
    }
    handle = opened
    sqlite3_extended_result_codes(handle, 1)
    waitForOthers()
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(handle)
  }

  var lastInsertedKey: Int { Int(sqlite3_last_insert_rowid(handle)) }

  /// Grows with every row that this connection writes.
  var changeCount: Int { Int(sqlite3_total_changes(handle)) }

  /// Runs statements that take no values.
  func execute(_ script: String) throws { try check(sqlite3_exec(handle, script, nil, nil, nil)) }

  func run(_ sql: String, _ values: (any SQLValue)?...) throws { try forEach(sql, values) { _ in } }

  /// Returns the number of rows that it wrote.
  @discardableResult
  func changeRows(_ sql: String, _ values: [StoredValue]) throws -> Int {
    let statement: OpaquePointer = try prepared(sql)
    defer { sqlite3_reset(statement) }
    for (index, value) in zip(Int32(1)..., values) { try check(value.bind(to: statement, at: index)) }
    let code: Int32 = sqlite3_step(statement)
    if code != SQLITE_DONE { try check(code) }
    return Int(sqlite3_changes(handle))
  }

  func all<Value>(_ sql: String, _ values: (any SQLValue)?..., read: (Row) throws -> Value) throws -> [Value] {
    try all(sql, values: values, read: read)
  }

  func all<Value>(_ sql: String, values: [(any SQLValue)?], read: (Row) throws -> Value) throws -> [Value] {
    var found: [Value] = []
    try forEach(sql, values) { found.append(try read($0)) }
    return found
  }

  /// The first row, if there is one.
  func first<Value>(_ sql: String, _ values: (any SQLValue)?..., read: (Row) throws -> Value?) throws -> Value? {
    try all(sql, values: values, read: read).first?.flatMap(\.self)
  }

  /// The first column of every row.
  func integers(_ sql: String, _ values: (any SQLValue)?...) throws -> [Int] { try integers(sql, values: values) }

  func integers(_ sql: String, values: [(any SQLValue)?]) throws -> [Int] {
    try all(sql, values: values) { $0.integer(0) }
  }

  /// The first column of every row.
  func recordIDs(_ sql: String, _ values: (any SQLValue)?...) throws -> [RecordID] {
    try all(sql, values: values) { $0.recordID(0) }
  }

  /// Whether the query finds any row.
  func hasRow(_ sql: String, _ values: (any SQLValue)?...) throws -> Bool {
    var isFound = false
    try forEach(sql, values) { _ in isFound = true }
    return isFound
  }

  /// The first column of the last row, if there is one and it is not null.
  func integer(_ sql: String, _ values: (any SQLValue)?...) throws -> Int? {
    var found: Int?
    try forEach(sql, values) { found = $0.optionalInteger(0) }
    return found
  }

  func forEach(_ sql: String, _ values: [(any SQLValue)?] = [], visit: (Row) throws -> Void) throws {
    let statement: OpaquePointer = try prepared(sql)
    defer { sqlite3_reset(statement) }
    for (index, value) in zip(Int32(1)..., values) {
      try check(value?.bind(to: statement, at: index) ?? sqlite3_bind_null(statement, index))
    }
    while case let code = sqlite3_step(statement), code != SQLITE_DONE {
      guard code == SQLITE_ROW else { return try check(code) }
      try visit(Row(statement: statement))
    }
  }

  /// A writing transaction takes the lock first, so that it can wait for it. A reading one sees one moment.
  func transaction<Value>(writing: Bool, _ body: () throws -> Value) throws -> Value {
    try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
    do {
      let value = try body()
      try run("COMMIT")
      return value
    } catch {
      // If this fails too, closing the connection rolls back.
      if sqlite3_get_autocommit(handle) == 0 { try? run("ROLLBACK") }
      throw error
    }
  }

  /// Reads the whole file, or one table, and compares each index with its table.
  func checkIntegrity(of table: String? = nil) throws {
    let findings: [String] = try all("PRAGMA main.integrity_check(\(table ?? "1"))") { $0.text(0) }
    guard findings != ["ok"] else { return }
    // A read that failed is reported as a finding, with its code.
    let readFailed: Bool = findings.contains { $0.contains("error code=\(SQLITE_IOERR | 1 << 8)") }
    throw readFailed ? StoreError.Reason(SystemError.inputOutput) : StoreError.Reason.damaged
  }

  /// Raises the page cache to 35 MiB for the rest of this connection's life, which speeds up a large write.
  func enlargeCache() throws { try execute("PRAGMA cache_size = -35840") }

  /// Moves the write-ahead log into the main file, unless someone is using it. The log is safe if this fails.
  func emptyLog() {
    sqlite3_busy_handler(handle, nil, nil)
    sqlite3_wal_checkpoint_v2(handle, nil, SQLITE_CHECKPOINT_TRUNCATE, nil, nil)
    waitForOthers()
  }

  /// In short, even waits: SQLite's own grow longer, and let busier writers pass again and again.
  private func waitForOthers() {
    let wait: @convention(c) (UnsafeMutableRawPointer?, Int32) -> Int32 = { _, tries in
      sqlite3_sleep(2)
      return .milliseconds(2 * Int(tries)) < Database.patience ? 1 : 0
    }
    sqlite3_busy_handler(handle, wait, nil)
  }

  private func prepared(_ sql: String) throws -> OpaquePointer {
    if let statement = statements[StatementKey(sql: sql)] { return statement }
    var statement: OpaquePointer?
    try check(sqlite3_prepare_v2(handle, sql, -1, &statement, nil))
    guard let statement else { throw StoreError.Reason.failed("empty statement") }
    statements[StatementKey(sql: sql)] = statement
    return statement
  }

  private func check(_ code: Int32) throws {
    guard code != SQLITE_OK else { return }
    let message = String(cString: sqlite3_errmsg(handle))
    throw StoreError.Reason(sqliteCode: code, systemCode: sqlite3_system_errno(handle), message: message)
  }

  /// The name of a table or an index, made safe to put in a statement.
  static func quoted(name: String) -> String { "\"" + name.replacing("\"", with: "\"\"") + "\"" }

  private static func address(of path: String) -> String {
    let escaped: String = path.replacing("%", with: "%25").replacing("?", with: "%3F").replacing("#", with: "%23")
    return (path.hasPrefix("/") ? "file://" : "file:") + escaped
  }
}

/// Statements are long and few, so their length sorts them well enough, and much quicker than all their text.
private struct StatementKey: Hashable {
  let sql: String

  func hash(into hasher: inout Hasher) { hasher.combine(sql.utf8.count) }
}

extension StoreError.Reason {
  fileprivate init(sqliteCode: Int32, systemCode: Int32, message: String = "") {
    switch sqliteCode & 0xFF {
    case SQLITE_FULL: self = .full
    case SQLITE_READONLY, SQLITE_PERM: self = .readOnly
    case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL: self = .busy
    case SQLITE_CORRUPT, SQLITE_NOTADB: self = .damaged
    case SQLITE_IOERR, SQLITE_CANTOPEN: self.init(systemCode == 0 ? SystemError.inputOutput : SystemError(systemCode))
    case _ where ["no such ", "unsupported file format"].contains(where: message.hasPrefix): self = .damaged
    default: self = .failed(message.nonEmpty ?? String(cString: sqlite3_errstr(sqliteCode)))
    }
  }
}
