import Catalog
import Glibc
import Platform

/// An HTTP/1.1 server with keep-alive on a free port of 127.0.0.1, in front of `FakeServices`.
///
/// To cut a reply short, give it `Connection: close` and a `Content-Length` that is too large.
package final class LoopbackServer: Sendable {
  private struct Sockets {
    var open: Set<Int32> = []
    var accepted = 0
    var isStopped = false
  }

  package let services: FakeServices
  package let port: Int
  private let sockets = Locked(Sockets())

  package init(_ services: FakeServices = FakeServices()) throws {
    let listener: Int32
    (listener, port) = try Self.listen()
    self.services = services
    sockets.withLock { $0.open = [listener] }
    Threads.start { [sockets, origin] in
      while case let client = accept(listener, nil, nil), client >= 0 || errno == EINTR || errno == ECONNABORTED {
        guard client >= 0 else { continue }
        _ = fcntl(client, F_SETFD, FD_CLOEXEC)
        sockets.withLock {
          if $0.isStopped { shutdown(client, Int32(SHUT_RDWR)) }
          $0.open.insert(client)
          $0.accepted += 1
        }
        Threads.start {
          Self.serve(client, origin: origin, services: services)
          sockets.withLock { _ = $0.open.remove(client).map(close) }
        }
      }
      sockets.withLock { _ = $0.open.remove(listener).map(close) }
    }
  }

  deinit { stop() }

  package var origin: String { "http://127.0.0.1:\(port)" }

  /// The text of a `keys.json` with all three keys and every address on this server.
  package var keysJSON: String { FakeServices.keysJSON(origin: origin) }

  package var keys: Keys { services.keys(with: Keys.Secret.allCases, origin: origin) }

  /// How many connections were ever accepted.
  package var connections: Int { sockets.withLock { $0.accepted } }

  /// Ends every connection, and refuses new ones.
  package func stop() {
    sockets.withLock {
      $0.isStopped = true
      for socket in $0.open { shutdown(socket, Int32(SHUT_RDWR)) }
    }
  }

  /// A port that was free a moment ago, for a server that is another program.
  package static func freePort() throws -> Int {
    let (listener, port) = try listen()
    close(listener)
    return port
  }

  private static func listen() throws -> (socket: Int32, port: Int) {
    let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    var address = sockaddr_in()
    (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), UInt32(0x7F00_0001).bigEndian)
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(listener, $0, size) == 0 && Glibc.listen(listener, 256) == 0 && getsockname(listener, $0, &size) == 0
      }
    }
    guard isListening else { throw SystemError() }
    return (listener, Int(address.sin_port.bigEndian))
  }

  private static func serve(_ client: Int32, origin: String, services: FakeServices) {
    while let call = readCall(from: client, origin: origin) {
      let task = Task {
        guard case .reply(let reply) = await services.answer(to: call) else { return Bytes() }
        let headers = reply.headers.merging(["Content-Length": String(reply.body.count)]) { given, _ in given }
        let head = "HTTP/1.1 \(reply.status) Status\r\n" + headers.map { "\($0): \($1)\r\n" }.joined() + "\r\n"
        return Bytes(head.utf8) + reply.body
      }
      guard let message = outcome(of: task, unlessClosed: client), !message.isEmpty,
        send(client, message, message.count, Int32(MSG_NOSIGNAL)) == message.count,
        !message.prefix(512).contains(Bytes("Connection: close".utf8))
      else { return }
    }
  }

  /// Cancels the task if the client hangs up first.
  private static func outcome(of task: Task<Bytes, Never>, unlessClosed client: Int32) -> Bytes? {
    var ends: [Int32] = [0, 0]
    guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else { return nil }
    defer { close(ends[0]) }
    let result = Locked<Bytes?>(nil)
    Task { [bell = ends[1]] in
      let message = await task.value
      result.withLock { $0 = message }
      shutdown(bell, Int32(SHUT_RDWR))
      close(bell)
    }
    var watched = [client, ends[0]].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    while poll(&watched, 2, -1) < 0 && errno == EINTR {}
    task.cancel()
    return result.withLock { $0 }
  }

  private static func readCall(from client: Int32, origin: String) -> Call? {
    var head = Bytes()
    var chunk = Bytes(repeating: 0, count: 4096)
    func readMore() -> Bool {
      let count = read(client, &chunk, chunk.count)
      head += chunk[..<max(0, count)]
      return count > 0 || count < 0 && errno == EINTR
    }
    while !head.contains([13, 10, 13, 10]) {
      guard readMore() else { return nil }
    }
    let end = head.firstRange(of: [13, 10, 13, 10])?.upperBound ?? 0
    let lines = String(decoding: head[..<end], as: UTF8.self).split(separator: "\r\n")
    guard let target = lines.first?.split(separator: " ")[safe: 1].map(String.init) else { return nil }
    let headers = lines.dropFirst().map { line in
      (line.prefix { $0 != ":" }.lowercased(), String(line.drop { $0 != ":" }.dropFirst()).trimmed)
    }
    while head.count - end < headers.first(where: { $0.0 == "content-length" }).flatMap({ Int($0.1) }) ?? 0 {
      guard readMore() else { return nil }
    }
    // A proxy is asked for the whole address.
    let asked = WebAddress.origin(of: target)
    return Call(
      origin: asked ?? origin, target: String(target.dropFirst(asked?.count ?? 0)),
      headers: Dictionary(headers) { first, _ in first },
      body: lines[0].hasPrefix("POST") ? String(decoding: head[end...], as: UTF8.self) : nil)
  }
}
