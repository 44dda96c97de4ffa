import Glibc

/// A program that is talked to through its standard input and output. The end of its errors is kept.
package struct PipedProcess: Sendable {
  package let duplex: Duplex
  private let child: ChildProcess
  private let errors: OutputTail

  /// It can still open the terminal, if there is one, to ask for a password.
  package init(_ command: [String], environment: [String: String]) throws(SystemError) {
    let toChild = try PipeEnds()
    let fromChild = try PipeEnds()
    duplex = Duplex(input: fromChild.reader, output: toChild.writer)
    let errors = try OutputTail()
    let streams: [Int32] = [toChild.reader, fromChild.writer, errors.writer]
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
    if wasKilled.withLock({ $0 }) { return (nil, errors.finish()) }
    return (status, errors.finish())
  }
}
