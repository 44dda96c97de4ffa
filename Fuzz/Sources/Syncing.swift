import Dispatch
import Platform

@testable import Library

/// What another library sends: as a file's bytes, as the lines inside a sound file, and as the far end of a connection.
func fuzzSync(_ bytes: Bytes) {
  _ = try? Batch(checking: bytes)
  var packed: Bytes = []
  try? Gzip(.packing).feed(bytes, isLast: true) { packed += $0 }
  if let batch = try? Batch(checking: packed) { merge(batch) }
  readMessages(in: bytes)
}

/// Making a store takes far longer than filling it, so one serves every input, and each is rolled back.
private let store: Locked<Store?> = .init(nil)

private struct RollBack: Error {}

private func merge(_ batch: Batch) {
  store.withLock { kept in
    do {
      let store: Store = try kept ?? StoreLocation(path: "").privateCopy(of: nil, leavingEmpty: []) { Date() }
      kept = store
      store.clock = nil
      try store.database.transaction(writing: true) {
        try check(batch, in: store)
        throw RollBack()
      }
    } catch {
      require(error is RollBack || error is BatchFault, "a batch is taken or refused, and not \(error)")
    }
  }
}

private func check(_ batch: Batch, in store: Store) throws {
  let merge = try Merge(in: store, after: MergeOutcome())
  try merge.take(batch)
  try merge.repair()
  let tally: SyncTally = try merge.changes.tally(in: store)
  require(tally.examples.allSatisfy(\.name.isPrintable), "a report is printable")
  try store.forEachListedEntry { require($0.item.name.isPrintable, "a name is printable") }
  _ = try DiaryQuery().read(from: store)
  _ = try Outbox(store: store).batch(after: .start)
  guard let number = merge.recorder.key else { return }
  do {
    _ = try Undoing(store: store).take(HistoryStep(.undo, number: number))
  } catch is Refusal {
    // Two of its lists may have had one name.
  }
}

private final class Recording: SyncChannel {
  private var rest: ArraySlice<UInt8>

  init(_ bytes: Bytes) { rest = bytes[...] }

  func read(within patience: Duration) -> Bytes {
    defer { rest = rest.dropFirst(50) }
    return Bytes(rest.prefix(50))
  }

  func write(_ bytes: Bytes, within patience: Duration) -> Bool { true }
}

private func readMessages(in bytes: Bytes) {
  guard bytes.firstRange(of: "blossom-sync".utf8) != nil else { return }
  let hasEnded = DispatchSemaphore(value: 0)
  Task {
    defer { hasEnded.signal() }
    let connection = SyncConnection(Recording(bytes))
    _ = try await connection.readGreeting(of: .server)
    while true {
      let answer: SyncMessage.MergeAnswer? = try? await connection.receive().decoded(as: SyncMessage.MergeAnswer.self)
      guard let tally = answer?.tally, tally.isSound else { return }
      require(tally.description.isPrintable, "a far library's figures are printable")
    }
  }
  hasEnded.wait()
}
