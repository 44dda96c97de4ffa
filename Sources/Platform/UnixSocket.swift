import Glibc

/// One end of a local connection that speaks in lines.
package final class UnixSocket: Sendable {
  private static let longestLine: Int = 1 << 20

  let descriptor: Int32

  /// Takes over a descriptor that this process has inherited. Nil if it is no socket.
  package init?(inherited descriptor: Int32) {
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFSOCK else { return nil }
    // Whoever made it may not have wanted to wait for it.
    _ = fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) & ~O_NONBLOCK)
    self.descriptor = descriptor
  }

  private init(own descriptor: Int32) { self.descriptor = descriptor }

  deinit { close(descriptor) }

  /// Two ends of a connection that has no name, so that nobody else can reach it.
  package static func pair() throws(SystemError) -> (ours: UnixSocket, theirs: UnixSocket) {
    var ends: [Int32] = [0, 0]
    guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
      throw SystemError()
    }
    return (UnixSocket(own: ends[0]), UnixSocket(own: ends[1]))
  }

  /// Never waits. A line that the other end has no room for is dropped.
  package func send(line: String) {
    _ = Glibc.send(descriptor, line + "\n", line.utf8.count + 1, Int32(MSG_NOSIGNAL | MSG_DONTWAIT))
  }

  /// Ends `lines` after those that have arrived, even if a third program still holds the other end.
  package func stopListening() { shutdown(descriptor, Int32(SHUT_RD)) }

  /// The lines that arrive, until the other end closes. Once its reader is cancelled it takes no more, so that another
  /// process can go on with the connection.
  package func lines() throws(SystemError) -> AsyncStream<Bytes> {
    let wake = try PipeEnds()
    return AsyncStream { continuation in
      continuation.onTermination = { _ in close(wake.writer) }
      Threads.start {
        self.read(until: wake.reader) { continuation.yield($0) }
        close(wake.reader)
        continuation.finish()
      }
    }
  }

  private func read(until wake: Int32, _ take: (Bytes) -> Void) {
    var pending: Bytes = []
    var chunk = Bytes(repeating: 0, count: 4096)
    while pending.count < Self.longestLine {
      var watched: [pollfd] = [wake, descriptor].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
      guard poll(&watched, 2, -1) > 0 else {
        if errno == EINTR { continue }
        return
      }
      guard watched[0].revents == 0, case let count = Glibc.read(descriptor, &chunk, chunk.count), count > 0 else {
        return
      }
      pending += chunk[..<count]
      while let end = pending.firstIndex(of: 0x0A) {
        take(Bytes(pending[..<end]))
        pending.removeSubrange(...end)
      }
    }
  }
}
