import Glibc

/// Two descriptors that lead to and from another program. A call gives up after a silence of `patience`.
package struct Duplex: Sendable {
  private static let pieceSize: Int = 1 << 16

  let input: Int32
  let output: Int32

  /// This program's own standard input and output.
  package static let standard: Duplex = .init(input: STDIN_FILENO, output: STDOUT_FILENO)

  /// Empty once the other end has closed, failed or been silent for too long.
  package func read(within patience: Duration) -> Bytes {
    var piece = Bytes(repeating: 0, count: Self.pieceSize)
    while wait(for: input, POLLIN, within: patience) {
      let count: Int = Glibc.read(input, &piece, piece.count)
      if count >= 0 { return Bytes(piece.prefix(count)) }
      guard errno == EINTR || errno == EAGAIN else { break }
    }
    return []
  }

  /// False if the other end did not take it all.
  package func write(_ bytes: Bytes, within patience: Duration) -> Bool {
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty, wait(for: output, POLLOUT, within: patience) {
      // A pipe that is ready has room for this much, so the call does not block.
      let count: Int = rest.prefix(Int(PIPE_BUF)).withUnsafeBytes { Glibc.write(output, $0.baseAddress, $0.count) }
      guard count >= 0 || errno == EINTR || errno == EAGAIN else { return false }
      rest = rest.dropFirst(max(0, count))
    }
    return rest.isEmpty
  }

  private func wait(for descriptor: Int32, _ event: Int32, within patience: Duration) -> Bool {
    var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
    while true {
      let count: Int32 = poll(&request, 1, Int32(patience / .milliseconds(1)))
      if count >= 0 || errno != EINTR { return count > 0 }
    }
  }
}
