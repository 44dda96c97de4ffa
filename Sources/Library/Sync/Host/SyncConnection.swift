import Platform

/// Bytes to and from another Blossom.
package protocol SyncChannel {
  /// Waits for some bytes. Empty once no more will come, or none came in that time.
  func read(within patience: Duration) async -> Bytes
  /// False if they could not all be sent.
  func write(_ bytes: Bytes, within patience: Duration) async -> Bool
}

/// The greeting and the messages that two Blossoms exchange over a channel.
final class SyncConnection {
  enum Side: String { case client, server }

  enum Fault: Error, Equatable {
    case cut, tooLarge
    /// This came where a greeting or a message was due.
    case stray(String)
  }

  /// How long either end waits for the other. A first sync of a huge library on a slow machine takes minutes.
  static let patience: Duration = .seconds(20 * 60)

  /// How much a login may print before Blossom starts.
  private static let bannerLimit: Int = 1 << 16
  private static let lineLimit: Int = 200

  /// What came before the other side's greeting.
  private(set) var banner: String = ""
  private let channel: any SyncChannel
  private var unread: Bytes = []

  init(_ channel: any SyncChannel) { self.channel = channel }

  /// If this can't be sent, reading says why.
  func greet(as side: Side) async {
    _ = await channel.write(Bytes("\(Self.greeting(of: side))\(Batch.format)\n".utf8), within: Self.patience)
  }

  /// Returns the format that the other side speaks.
  func readGreeting(of side: Side, within patience: Duration = patience) async throws(Fault) -> Int {
    let greeting = Bytes(Self.greeting(of: side).utf8)
    while true {
      let found: Range<Int>? = unread.firstRange(of: greeting)
      banner = String(decoding: unread[..<(found?.lowerBound ?? unread.count)], as: UTF8.self)
      if let found {
        unread.removeFirst(found.upperBound)
        let line: String = try await readLine()
        guard let format = Int(line) else { throw .stray(line) }
        return format
      }
      guard unread.count <= Self.bannerLimit else { throw .stray(banner) }
      try await readMore(within: patience)
    }
  }

  /// As with the greeting, a failure shows in the answer, which may have words for it.
  func send(_ message: SyncMessage) async {
    _ = await channel.write(
      Bytes("\(message.kind.rawValue) \(message.body.count)\n".utf8) + message.body, within: Self.patience)
  }

  func receive() async throws(Fault) -> SyncMessage {
    let line: String = try await readLine()
    let words: [Substring] = line.split(separator: " ")
    guard words.count == 2, let kind = SyncMessage.Kind(rawValue: String(words[0])), let size = Int(words[1]), size >= 0
    else { throw .stray(line) }
    guard size <= ImportBatch.sizeLimit else { throw .tooLarge }
    while unread.count < size { try await readMore() }
    defer { unread = Bytes(unread[size...]) }
    return SyncMessage(kind: kind, body: Bytes(unread[..<size]))
  }

  private static func greeting(of side: Side) -> String { "blossom-sync-\(side.rawValue) " }

  private func readLine() async throws(Fault) -> String {
    while true {
      let start: ArraySlice<UInt8> = unread.prefix(Self.lineLimit)
      if let end = start.firstIndex(of: 0x0A) {
        unread = Bytes(unread[(end + 1)...])
        return String(decoding: start[..<end], as: UTF8.self)
      }
      guard start.count < Self.lineLimit else { throw .stray(String(decoding: start, as: UTF8.self)) }
      try await readMore()
    }
  }

  private func readMore(within patience: Duration = patience) async throws(Fault) {
    let more: Bytes = await channel.read(within: patience)
    guard !more.isEmpty else { throw .cut }
    unread += more
  }
}
