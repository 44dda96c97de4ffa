/// A moment in one store's life. Every write of records makes one.
///
/// A library says how much it has of another by naming a token. Tokens are random, so a store that was copied, or put
/// back from an older file, knows only those that are really in its past, and sends all that came after.
struct Checkpoint: Equatable, Sendable {
  /// Before anything was written, in any store.
  static let start: Checkpoint = .init(token: 0, time: 0)

  let token: Int
  let time: Int
}

extension Store {
  /// A library that is further behind than this is sent everything.
  private static let checkpointsKept: Int = 10_000

  /// `count` is the clock's. All that the write edited has a time after `start`.
  func addCheckpoint(at count: Int, editsAfter start: Int) throws {
    try database.run(
      "INSERT OR REPLACE INTO checkpoints VALUES (NULL, ?, ?, ?)", RecordID.random().number, count, start)
    try database.run("DELETE FROM checkpoints WHERE key <= ?", database.lastInsertedKey - Self.checkpointsKept)
  }

  func latestCheckpoint() throws -> Checkpoint {
    try database.first("SELECT token, time FROM checkpoints ORDER BY key DESC LIMIT 1", read: Checkpoint.init)
      ?? .start
  }

  /// When the write began that made a checkpoint. Nil if that is not known.
  func startOfWrite(token: Int) throws -> Int? {
    try database.integer("SELECT nullif(edits_after, 0) FROM checkpoints WHERE token = ?", token)
  }

  /// A time before all the edits that were made here since a checkpoint.
  func startOfEdits(after base: Checkpoint) throws -> Int {
    guard base != .start else { return 0 }
    return try database.integer("SELECT min(edits_after) FROM checkpoints WHERE time > ?", base.time) ?? .max
  }

  /// The latest of this store's own among these.
  func checkpoint(among tokens: [Int]) throws -> Checkpoint {
    let own: [Checkpoint] = try tokens.flatMap {
      try database.all("SELECT token, time FROM checkpoints WHERE token = ?", $0, read: Checkpoint.init)
    }
    return own.max { $0.time < $1.time } ?? .start
  }
}

extension Checkpoint {
  fileprivate init(_ row: Database.Row) { self.init(token: row.integer(0), time: row.integer(1)) }
}
