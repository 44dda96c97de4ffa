import Glibc

/// A port on the loopback address that takes connections only from this user's own programs.
package final class PrivatePort: Sendable {
  /// In milliseconds. This often, a wait asks whether it is still wanted.
  fileprivate static let checkingStep: Int32 = 200
  private static let loopback: UInt32 = UInt32(0x7F00_0001).bigEndian

  package let number: Int
  package let descriptor: Int32

  package convenience init() throws(SystemError) {
    let kind = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue)
    let descriptor: Int32 = socket(AF_INET, kind, 0)
    guard descriptor >= 0 else { throw SystemError() }
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = Self.loopback
    guard Self.with(&address, { bind(descriptor, $0, $1.pointee) }) == 0, listen(descriptor, 16) == 0 else {
      let error = SystemError()
      close(descriptor)
      throw error
    }
    try self.init(descriptor)
  }

  /// Takes over one that another Blossom has passed on as this one's standard input.
  package static func inherited() throws(SystemError) -> PrivatePort { try PrivatePort(STDIN_FILENO) }

  private init(_ descriptor: Int32) throws(SystemError) {
    var address = sockaddr_in()
    guard Self.with(&address, { getsockname(descriptor, $0, $1) }) == 0 else { throw SystemError() }
    number = Int(address.sin_port.bigEndian)
    self.descriptor = descriptor
  }

  deinit { close(descriptor) }

  /// Blocks until one of the user's programs connects. Nil once it is not wanted.
  package func accept(while isWanted: () -> Bool) -> PrivateConnection? {
    while isWanted() {
      var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
      guard poll(&request, 1, Self.checkingStep) > 0, isWanted() else { continue }
      var peer = sockaddr_in()
      let accepted: Int32 = Self.with(&peer) { Glibc.accept(descriptor, $0, $1) }
      guard accepted >= 0 else { continue }
      let connection = PrivateConnection(accepted)
      if owner(of: peer) == getuid() { return connection }
    }
    return nil
  }

  /// TCP does not say who has connected, but the kernel's table of sockets does. Nil if that can't be read.
  private func owner(of peer: sockaddr_in) -> uid_t? {
    func written(_ address: UInt32, _ port: UInt32) -> String {
      let digits: String = String(1 << 48 | UInt64(address) << 16 | UInt64(port), radix: 16, uppercase: true)
      return "\(digits.dropFirst().prefix(8)):\(digits.suffix(4))"
    }
    let from: String = written(peer.sin_addr.s_addr, UInt32(peer.sin_port.bigEndian))
    let to: String = written(Self.loopback, UInt32(number))
    // A program may also reach this address from a socket for IPv6.
    for path in ["/proc/net/tcp", "/proc/net/tcp6"] {
      guard let table = try? Files.read(path, limit: 64 << 20) else { continue }
      for line in table.split(separator: UInt8(ascii: "\n")) {
        let fields: [Substring] = String(decoding: line, as: UTF8.self).split(separator: " ")
        // A socket that has been closed is listed as root's, so it must still be established.
        guard fields.count > 7, fields[3] == "01", Self.isSame(fields[1], from), Self.isSame(fields[2], to) else {
          continue
        }
        return uid_t(fields[7])
      }
    }
    return nil
  }

  private static func isSame(_ listed: Substring, _ address: String) -> Bool {
    listed == address || listed == "0000000000000000FFFF0000" + address
  }

  private static func with(
    _ address: inout sockaddr_in, _ call: (UnsafeMutablePointer<sockaddr>, UnsafeMutablePointer<socklen_t>) -> Int32
  ) -> Int32 {
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    return withUnsafeMutablePointer(to: &address) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { call($0, &length) }
    }
  }
}

/// One connection to a `PrivatePort`, for a thread that may block.
package final class PrivateConnection: Sendable {
  private let descriptor: Int32

  fileprivate init(_ descriptor: Int32) { self.descriptor = descriptor }

  deinit { close(descriptor) }

  package var hasHungUp: Bool {
    var byte: UInt8 = 0
    let count: Int = recv(descriptor, &byte, 1, Int32(MSG_PEEK | MSG_DONTWAIT))
    return count == 0 || count < 0 && errno != EAGAIN && errno != EINTR
  }

  /// Empty once the other end has closed, or been silent for too long.
  package func read(within patience: Duration) -> Bytes {
    Duplex(input: descriptor, output: descriptor).read(within: patience)
  }

  /// Waits for room for as long as it is wanted, since a paused player takes nothing. False if not all was taken.
  package func write(_ bytes: UnsafeRawBufferPointer, while isWanted: () -> Bool) -> Bool {
    var sent = 0
    while let start = bytes.baseAddress, sent < bytes.count {
      guard isWanted() else { return false }
      let count: Int = send(descriptor, start + sent, bytes.count - sent, Int32(MSG_NOSIGNAL | MSG_DONTWAIT))
      guard count < 0 else {
        sent += count
        continue
      }
      guard errno == EAGAIN || errno == EINTR else { return false }
      var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
      poll(&request, 1, PrivatePort.checkingStep)
    }
    return true
  }
}
