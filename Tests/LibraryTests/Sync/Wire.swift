import Platform

@testable import Library

/// A connection to a server in the same process, which can be cut at any byte in either direction.
final class Wire: SyncChannel {
  private final class FarEnd: SyncChannel {
    var arrived = Bytes()
    var answer = Bytes()

    func read(within patience: Duration) -> Bytes {
      defer { arrived = [] }
      return arrived
    }

    func write(_ bytes: Bytes, within patience: Duration) -> Bool {
      answer += bytes
      return true
    }
  }

  private(set) var bytesMoved = 0
  /// May change each of the server's answers on its way.
  var tamper: (Bytes) -> Bytes = { $0 }
  private let far = FarEnd()
  private let server: SyncServer
  private let limit: Int
  private var isOpen = true

  init(to library: LibraryStore, cutAfter limit: Int = .max) {
    server = SyncServer(library: library, channel: far, clientName: "laptop")
    self.limit = limit
  }

  func write(_ bytes: Bytes, within patience: Duration) -> Bool {
    let passed = pass(bytes)
    far.arrived += passed
    return passed.count == bytes.count
  }

  func read(within patience: Duration) async -> Bytes {
    if isOpen { isOpen = await server.answerNext() }
    defer { far.answer = [] }
    return pass(far.answer.isEmpty ? [] : tamper(far.answer))
  }

  private func pass(_ bytes: Bytes) -> Bytes {
    let passed = Bytes(bytes.prefix(limit - bytesMoved))
    bytesMoved += passed.count
    return passed
  }
}

extension SyncOptions {
  static var agreeing: SyncOptions {
    var options = SyncOptions()
    options.mayDeleteMany = { _ in true }
    return options
  }

  static var dryRun: SyncOptions {
    var options = SyncOptions()
    options.isDryRun = true
    return options
  }
}

extension LibraryStore {
  /// Every record with its times. The deleted ones are there too, without their words.
  func timedRecords() async throws -> [TimedRecord] {
    let all = try await read { store in
      try RecordTable.all.flatMap { try store.timedRecords(in: $0, where: "id != 1 ORDER BY 1, 2", []) }
    }
    return all?.map(\.asSent) ?? []
  }
}
