import Catalog
import Library
import Platform

/// Serves videos on other machines to the user's player, over HTTP on this one. So the player can seek, and never has a
/// token to show or to pass on.
///
/// The port keeps other users out. The secret in the address keeps out the pages in this user's browser.
package final class Relay: Sendable {
  private struct State {
    var isOpen: Bool = true
    var connections: Int = 0
    var failure: String?
  }

  private struct Asked {
    let key: Int
    let first: Int
    /// Nil for all the rest.
    let last: Int?
    let isRange: Bool
    let wantsBody: Bool
  }

  let port: PrivatePort
  let secret: String
  private let keeper: FileKeeper
  private let state: Locked<State> = .init(State())

  convenience init(keeper: FileKeeper) throws(SystemError) {
    let secret: String = (0..<2).map { _ in String(UInt64.random(in: 0 ... .max), radix: 36) }.joined()
    self.init(on: try PrivatePort(), secret: secret, keeper: keeper)
  }

  package init(on port: PrivatePort, secret: String, keeper: FileKeeper) {
    self.port = port
    self.secret = secret
    self.keeper = keeper
    Threads.start { [self] in
      while let connection = port.accept(while: isOpen) {
        state.withLock { $0.connections += 1 }
        Task.detached { [self] in
          await serve(connection)
          state.withLock { $0.connections -= 1 }
        }
      }
    }
  }

  /// Why the last request failed. Nil once another has worked.
  var failure: String? { state.withLock { $0.failure } }

  package var isInUse: Bool { state.withLock { $0.connections > 0 } }

  package func close() { state.withLock { $0.isOpen = false } }

  func address(of video: Video) -> String { "\(base)\(video.key)/\(WebAddress.escape(video.path.fileName))" }

  /// Nil unless it is one of this relay's addresses.
  func videoKey(in address: String) -> Int? {
    guard address.hasPrefix(base) else { return nil }
    return Int(address.dropFirst(base.count).prefix { $0 != "/" })
  }

  private var host: String { "http://127.0.0.1:\(port.number)" }
  private var base: String { "\(host)/\(secret)/" }

  @Sendable private func isOpen() -> Bool { state.withLock { $0.isOpen } }

  private func serve(_ connection: PrivateConnection) async {
    do {
      let asked: Asked? = try await Threads.run { [self] _ in request(on: connection) }
      guard let asked, let file = try await keeper.library.answer(FileQuery(.key(asked.key))) else {
        return answer("404 Not Found", on: connection)
      }
      let source = try RemoteFile(file.video, keeper: keeper)
      try await Threads.run { [self] _ in try send(source, as: asked, on: connection) }
    } catch {
      state.withLock { $0.failure = "\(error)" }
    }
  }

  private func request(on connection: PrivateConnection) -> Asked? {
    var head: Bytes = []
    while head.firstRange(of: Bytes("\r\n\r\n".utf8)) == nil {
      let piece: Bytes = connection.read(within: .seconds(10))
      guard !piece.isEmpty, head.count < 1 << 16 else { return nil }
      head += piece
    }
    let lines: [Substring] = String(decoding: head, as: UTF8.self).split(separator: "\r\n")
    let words: [Substring] = lines.first?.split(separator: " ") ?? []
    guard words.count == 3, ["GET", "HEAD"].contains(words[0]), let key = videoKey(in: host + words[1]) else {
      return nil
    }
    let range: Substring? = lines.first { $0.lowercased().hasPrefix("range: bytes=") }?.drop { $0 != "=" }.dropFirst()
    let ends: [Int?] = range?.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) } ?? []
    // Any other sort of range is answered with the whole file, as HTTP allows.
    guard ends.count == 2, let first = ends[0], first < 1 << 60, ends[1] ?? first >= first else {
      return Asked(key: key, first: 0, last: nil, isRange: false, wantsBody: words[0] == "GET")
    }
    return Asked(key: key, first: first, last: ends[1], isRange: true, wantsBody: words[0] == "GET")
  }

  private func send(_ source: RemoteFile, as asked: Asked, on connection: PrivateConnection) throws {
    let isWanted: () -> Bool = { [self] in isOpen() && !connection.hasHungUp }
    var left: Int?
    do {
      try source.read(from: asked.first, while: isWanted) { [self] version in
        state.withLock { $0.failure = nil }
        left = begin(answering: asked, size: version.size, on: connection)
        return left != 0
      } take: { [self] piece in
        let count: Int = min(piece.count, left ?? 0)
        left? -= count
        return connection.write(UnsafeRawBufferPointer(rebasing: piece[..<count]), while: isOpen) && left != 0
      }
    } catch {
      // The player may have gone by the time that the connection closes.
      state.withLock { $0.failure = "\(error)" }
      if left == nil { answer("502 Bad Gateway", on: connection) }
    }
  }

  /// Returns how many bytes are to follow.
  private func begin(answering asked: Asked, size: Int, on connection: PrivateConnection) -> Int {
    guard asked.first < size || !asked.isRange else {
      answer("416 Range Not Satisfiable", fields: ["Content-Range: bytes */\(size)"], on: connection)
      return 0
    }
    let last: Int = min(asked.last ?? .max, size - 1)
    let count: Int = last + 1 - asked.first
    let range: [String] = if asked.isRange { ["Content-Range: bytes \(asked.first)-\(last)/\(size)"] } else { [] }
    let status: String = if asked.isRange { "206 Partial Content" } else { "200 OK" }
    answer(status, fields: range + ["Accept-Ranges: bytes"], length: count, on: connection)
    return if asked.wantsBody { count } else { 0 }
  }

  private func answer(_ status: String, fields: [String] = [], length: Int = 0, on connection: PrivateConnection) {
    let lines: [String] = ["HTTP/1.1 " + status, "Connection: close", "Content-Length: \(length)"] + fields + ["", ""]
    // If this is not taken, the player has gone, which the next write shows.
    _ = Bytes(lines.joined(separator: "\r\n").utf8).withUnsafeBytes { connection.write($0, while: isOpen) }
  }
}
