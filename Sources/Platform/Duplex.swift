import Glibc

/// Two descriptors that lead to and from another program. Each call blocks, but never for longer than its patience.
package struct Duplex: Sendable {
  private static let pieceSize: Int = 1 << 16

  let input: Int32
  let output: Int32
  let patience: Duration

  /// This program's own standard input and output.
  package static func standard(patience: Duration) -> Duplex {
    Duplex(input: STDIN_FILENO, output: STDOUT_FILENO, patience: patience)
  }

  /// Empty once the other end has closed, failed or been silent for too long.
  package func read() -> Bytes {
    var piece = Bytes(repeating: 0, count: Self.pieceSize)
    while wait(for: input, POLLIN) {
      let count: Int = Glibc.read(input, &piece, piece.count)
      if count >= 0 || errno != EINTR && errno != EAGAIN { return Bytes(piece.prefix(max(0, count))) }
    }
    return []
  }

  /// False if the other end did not take it all.
  package func write(_ bytes: Bytes) -> Bool {
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty, wait(for: output, POLLOUT) {
      // A pipe that is ready has room for this much, so the call does not block.
      let count: Int = rest.prefix(Int(PIPE_BUF)).withUnsafeBytes { Glibc.write(output, $0.baseAddress, $0.count) }
      guard count >= 0 || errno == EINTR || errno == EAGAIN else { return false }
      rest = rest.dropFirst(max(0, count))
    }
    return rest.isEmpty
  }

  private func wait(for descriptor: Int32, _ event: Int32) -> Bool {
    var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
    while true {
      let count: Int32 = poll(&request, 1, Int32(patience / .milliseconds(1)))
      if count >= 0 || errno != EINTR { return count > 0 }
    }
  }
}

/// A program that is talked to through its standard input and output. The end of its errors is kept.
package struct PipedProcess: Sendable {
  package let duplex: Duplex
  private let child: ChildProcess
  private let errors: OutputTail

  /// It can still open the terminal, if there is one, to ask for a password.
  package init(_ command: [String], environment: [String: String], patience: Duration) throws(SystemError) {
    var there: [Int32] = [0, 0]
    var back: [Int32] = [0, 0]
    guard pipe(&there) == 0, pipe(&back) == 0 else { throw SystemError() }
    duplex = Duplex(input: back[0], output: there[1], patience: patience)
    let errors: OutputTail = try OutputTail()
    let streams: [Int32] = [there[0], back[1], errors.writer]
    defer { for stream in streams { close(stream) } }
    child = try ChildProcess(command, environment: environment, attachment: .streams(streams, sharesTerminal: true))
    self.errors = errors
  }

  /// Closes both streams and waits for it to end. One that does not is killed, and has no status.
  package func finish() async -> (status: Int32?, errors: String) {
    close(duplex.output)
    close(duplex.input)
    let wasKilled = Locked<Bool>(false)
    let watchdog: Task<Void, any Error> = Task { [child] in
      try await Task.sleep(for: .seconds(5))
      wasKilled.withLock { $0 = true }
      child.send(.kill)
    }
    defer { watchdog.cancel() }
    let status: Int32 = await child.outcome().status
    return (wasKilled.withLock { $0 } ? nil : status, errors.finish())
  }
}
