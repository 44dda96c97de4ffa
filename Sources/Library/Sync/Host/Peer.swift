/// What both ends of a connection ask of their libraries.
struct Peer {
  let inbox: Inbox

  func holdings() async throws(StoreError) -> [Int] { try await inbox.library.read { try $0.receivedTokens() } ?? [] }

  /// What a library with these holdings lacks. `checkpoint` is that library's own, among this one's holdings.
  func batch(forHolderOf holdings: [Int], whoseCheckpointIs checkpoint: Int) async throws -> Batch {
    try await inbox.library.read { store in
      try Outbox(store: store).batch(
        after: store.checkpoint(among: holdings), skipping: store.arrival(ofBatchThrough: checkpoint))
    } ?? Batch(Batch.Header()) { _ in }
  }

  func merge(_ batch: Batch, from source: String, _ mode: MergeMode, after earlier: MergeOutcome) async throws
    -> MergeOutcome
  {
    guard batch.header.through != batch.header.after else { return earlier.carriedOver }
    let outcome: MergeOutcome = try await inbox.merge([batch], from: source, mode, after: earlier) {
      try $0.noteReceipt(of: batch.header, arrival: $1)
    }
    if mode != .preview { try await inbox.prepareToSync() }
    return outcome
  }
}

extension Store {
  private static let librariesRemembered: Int = 32

  /// For each library that this one has met over a connection, the checkpoint up to which it has all of that.
  fileprivate func receivedTokens() throws -> [Int] { try database.integers("SELECT token FROM received") }

  /// The time under which the batch that ended at this token was written.
  fileprivate func arrival(ofBatchThrough token: Int) throws -> Int? {
    try database.integer("SELECT arrival FROM received WHERE token = ?", token)
  }

  fileprivate func noteReceipt(of header: Batch.Header, arrival: Int?) throws {
    // This store may have been replaced by an older one since it asked for the batch.
    guard try header.after == Checkpoint.start.token || receivedTokens().contains(header.after) else { return }
    try database.run("DELETE FROM received WHERE token = ?", header.after)
    try database.run("INSERT OR REPLACE INTO received (token, arrival) VALUES (?, ?)", header.through, arrival)
    try database.run(
      "DELETE FROM received WHERE key NOT IN (SELECT key FROM received ORDER BY key DESC LIMIT ?)",
      Self.librariesRemembered)
  }
}
