import Glibc

/// A pipe for a child to print to, of which the last few kilobytes are kept.
///
/// It is read for as long as anything holds it, so that a program which the child left running neither blocks nor dies.
final class OutputTail: Sendable {
  private struct State {
    var tail: Bytes = []
    var isOpen: Bool = true
    var echo: Int32?
  }

  static let keptBytes: Int = 8192
  /// All that a pipe holds, so that one read empties it.
  private static let chunkBytes: Int = 65_536

  /// The caller closes this, once the child has it.
  let writer: Int32
  private let reader: Int32
  private let state: Locked<State>

  /// What is read is also passed on to `echo`.
  init(echo: Int32? = nil) throws(SystemError) {
    let ends = try PipeEnds()
    reader = ends.reader
    writer = ends.writer
    state = Locked(State(echo: echo))
    _ = fcntl(reader, F_SETFL, O_NONBLOCK)
    Threads.start { [self] in
      var request = pollfd(fd: reader, events: Int16(POLLIN), revents: 0)
      while catchUp().isOpen { poll(&request, 1, -1) }
      close(reader)
    }
  }

  /// The end of what has been printed so far. Nothing that comes later is passed on.
  func finish() -> String {
    let tail: Bytes = catchUp().tail
    state.withLock { $0.echo = nil }
    return String(decoding: tail, as: UTF8.self)
  }

  private func catchUp() -> State {
    state.withLock { state in
      guard state.isOpen else { return state }
      var chunk = Bytes(repeating: 0, count: Self.chunkBytes)
      let count: Int = read(reader, &chunk, chunk.count)
      guard count > 0 else {
        state.isOpen = count < 0 && (errno == EAGAIN || errno == EINTR)
        return state
      }
      chunk.removeLast(chunk.count - count)
      state.tail = Bytes((state.tail + chunk).suffix(Self.keptBytes))
      // A terminal that has gone has no use for it, and it is kept all the same.
      if let echo = state.echo { try? Files.write(chunk, to: echo) }
      return state
    }
  }
}
