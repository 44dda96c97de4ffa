import Dispatch
import Glibc

/// What a program prints, read as it comes by a thread that may block. The program has no terminal.
package final class ProcessOutput {
  private static let pieceSize: Int = 1 << 18
  /// In milliseconds. This often, a silent wait asks whether it is still wanted.
  private static let checkingStep: Int32 = 200
  private static let setPipeSize: Int32 = 1031

  private let child: ChildProcess
  private let reader: Int32
  private let errors: OutputTail
  private let buffer: UnsafeMutableRawBufferPointer = .allocate(byteCount: pieceSize, alignment: 1)

  package init(_ command: [String], input: Bytes, environment: [String: String]) throws(SystemError) {
    var streams: [Int32] = [try Files.openInMemory(holding: input)]
    defer { for stream in streams { close(stream) } }
    let errors = try OutputTail()
    streams.append(errors.writer)
    let output = try PipeEnds()
    streams.insert(output.writer, at: 1)
    // A larger pipe is only quicker, so it does not matter if this is refused.
    _ = fcntl(output.reader, Self.setPipeSize, Int32(1 << 20))
    do {
      child = try ChildProcess(command, environment: environment, attachment: .streams(streams, sharesTerminal: false))
    } catch {
      close(output.reader)
      throw error
    }
    reader = output.reader
    self.errors = errors
  }

  deinit {
    child.send(.kill)
    close(reader)
    buffer.deallocate()
  }

  /// The next piece, which holds until the next call. Nil at the end, after a silence of `patience`, or once it is not
  /// wanted.
  package func next(within patience: Duration, while isWanted: () -> Bool) -> UnsafeRawBufferPointer? {
    var left: Duration = patience
    while left > .zero, isWanted() {
      var request = pollfd(fd: reader, events: Int16(POLLIN), revents: 0)
      guard poll(&request, 1, Self.checkingStep) > 0 else {
        left -= .milliseconds(Self.checkingStep)
        continue
      }
      let count: Int = read(reader, buffer.baseAddress, buffer.count)
      if count > 0 { return UnsafeRawBufferPointer(rebasing: buffer[..<count]) }
      guard count < 0, errno == EINTR else { return nil }
    }
    return nil
  }

  /// Waits a moment for it to end. One that does not has no status.
  package func finish() -> (status: Int32?, errors: String) {
    let status = Locked<Int32?>(nil)
    let hasEnded = DispatchSemaphore(value: 0)
    Task.detached { [child] in
      let outcome: ChildProcess.Outcome = await child.outcome()
      status.withLock { $0 = outcome.status }
      hasEnded.signal()
    }
    _ = hasEnded.wait(timeout: .now() + 2)
    return (status.withLock { $0 }, errors.finish())
  }
}
