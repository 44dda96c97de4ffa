import Glibc

/// A connection to a local socket that speaks in lines.
package final class UnixSocket: Sendable {
  private let descriptor: Int32

  package init(connectingTo path: String) throws(SystemError) {
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    guard path.utf8.count < MemoryLayout.size(ofValue: address.sun_path) else { throw SystemError(ENAMETOOLONG) }
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
    let descriptor: Int32 = socket(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    let result: Int32 = withUnsafeBytes(of: &address) {
      connect(descriptor, $0.assumingMemoryBound(to: sockaddr.self).baseAddress, socklen_t($0.count))
    }
    guard result == 0 else {
      defer { close(descriptor) }
      throw SystemError()
    }
    self.descriptor = descriptor
  }

  deinit { close(descriptor) }

  /// Never waits. A line that the other end has no room for is dropped.
  package func send(line: String) {
    _ = Glibc.send(descriptor, line + "\n", line.utf8.count + 1, Int32(MSG_NOSIGNAL | MSG_DONTWAIT))
  }

  /// The lines that arrive, until the other end closes.
  package func lines() -> AsyncStream<Bytes> {
    AsyncStream(bufferingPolicy: .bufferingNewest(64)) { continuation in
      Threads.start {
        var pending: Bytes = []
        var chunk = Bytes(repeating: 0, count: 4096)
        while case let count = read(self.descriptor, &chunk, chunk.count), count > 0, pending.count < 1 << 20 {
          pending += chunk[..<count]
          while let end = pending.firstIndex(of: 0x0A) {
            continuation.yield(Bytes(pending[..<end]))
            pending.removeSubrange(...end)
          }
        }
        continuation.finish()
      }
    }
  }
}
