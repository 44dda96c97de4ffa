import Glibc

/// A program of which nothing is known: it may ignore its input, print without end, or leave others running.
///
/// Its streams are a file and pipes, since scripts open `/dev/stdin` and `/dev/stderr`, which fails on a socket.
package struct ScriptProcess: Sendable {
  package struct Outcome: Sendable {
    /// The exit code, or 128 plus the number of the signal that ended it.
    package let status: Int32
    /// The last few kilobytes of each stream. On the terminal, its output is not kept.
    package let output: String
    package let errors: String
  }

  private let child: ChildProcess
  private let output: OutputTail
  private let errors: OutputTail

  /// `input` may be of any size.
  package init(_ command: [String], environment: [String: String], input: Bytes, usesTerminal: Bool) throws(SystemError)
  {
    let file: Int32 = try Files.openInMemory(holding: input)
    defer { close(file) }

    let output = try OutputTail()
    defer { close(output.writer) }
    // Prompts go to standard error, so on the terminal that must show as well as be kept.
    let errors = try OutputTail(echo: usesTerminal ? STDOUT_FILENO : nil)
    defer { close(errors.writer) }

    let streams: [Int32] = [file, usesTerminal ? STDOUT_FILENO : output.writer, errors.writer]
    child = try ChildProcess(
      command, environment: environment, attachment: .streams(streams, sharesTerminal: usesTerminal))
    self.output = output
    self.errors = errors
  }

  /// Waits for it to end. Cancelling asks it and all that it started to end, and a second later kills them.
  package func outcome() async -> Outcome {
    let status: Int32 = await withTaskCancellationHandler {
      await child.outcome().status
    } onCancel: { [child] in
      child.send(.terminate)
      Task {
        try await Task.sleep(for: .seconds(1))
        child.send(.kill)
      }
    }
    return Outcome(status: status, output: output.finish(), errors: errors.finish())
  }
}
