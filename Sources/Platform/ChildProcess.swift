import CPlatform
import Dispatch
import Glibc

/// Another program, started from an argument list and never through a shell.
package final class ChildProcess: Sendable {
  package enum Attachment: Equatable, Sendable {
    /// Silent, with its output kept. It ends when Blossom does.
    case background
    /// On the user's terminal, with its errors kept. It ends when Blossom does.
    case terminal
    /// Silent, with its output kept, and free to outlive Blossom.
    case lasting
    /// Silent, and free to outlive Blossom, as a browser should.
    case independent
    /// As `independent`, with this port as its standard input, for it to take over.
    case inheriting(port: Int32)
    /// With these as its standard input, output and error, and nothing kept. It ends when Blossom does.
    case streams([Int32], sharesTerminal: Bool)

    fileprivate var endsWithBlossom: Bool {
      switch self {
      case .background, .terminal, .streams: true
      case .lasting, .independent, .inheriting: false
      }
    }

    fileprivate var sharesTerminal: Bool {
      switch self {
      case .terminal: true
      case .background, .lasting, .independent, .inheriting: false
      case .streams(_, let sharesTerminal): sharesTerminal
      }
    }
  }

  package struct Outcome: Sendable {
    /// The exit code, or 128 plus the number of the signal that ended it.
    package let status: Int32
    /// The last few kilobytes that it printed.
    package let output: String
  }

  private enum Phase {
    case running(waiters: [CheckedContinuation<Outcome, Never>])
    case ended(Outcome)
  }

  /// The descriptor under which a child has its `channel`.
  package static let channelDescriptor: Int32 = 3

  private let id: pid_t
  private let leadsGroup: Bool
  private let phase: Locked<Phase> = .init(.running(waiters: []))

  /// The program's path, looked up in `searchPath` unless it holds a slash.
  package static func locate(_ program: String, in searchPath: String?) -> String? {
    let folders: [Substring] = (searchPath ?? "/usr/bin:/bin").split(separator: ":")
    let paths: [String] = if program.contains("/") { [program] } else { folders.map { "\($0)/\(program)" } }
    // A folder passes the test for running too, and only a folder has a `.` inside.
    return paths.first { access($0, X_OK) == 0 && !Files.exists($0 + "/.") }
  }

  /// Runs a short command to its end. Nil if it could not start.
  package static func run(
    _ command: [String], environment: [String: String], input: Bytes = [], timeLimit: Duration = .seconds(5),
    time: TimeSource = .system
  ) async -> Outcome? {
    guard let child = try? ChildProcess(command, environment: environment, input: input) else { return nil }
    let watchdog: Task<Void, any Error> = Task {
      try await time.sleep(timeLimit)
      child.send(.kill)
    }
    defer { watchdog.cancel() }
    return await child.outcome()
  }

  /// `input` must fit a socket's buffer, which is well over 64 KiB.
  package init(
    _ command: [String], environment: [String: String], attachment: Attachment = .background, input: Bytes = [],
    channel: UnixSocket? = nil
  ) throws(SystemError) {
    guard let program = command.first, let path = Self.locate(program, in: environment["PATH"]) else {
      throw SystemError(ENOENT)
    }
    var ends: [Int32] = [0, 0]
    guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
      throw SystemError()
    }
    let ours: Int32 = ends[0]
    let theirs: Int32 = ends[1]
    try? Files.write(input, to: ours)
    shutdown(ours, Int32(SHUT_WR))
    leadsGroup = !attachment.sharesTerminal
    let started = Locked<Result<pid_t, SystemError>>(.failure(SystemError(EAGAIN)))
    let hasStarted = DispatchSemaphore(value: 0)
    // A tethered child dies with the thread that started it, so that thread stays until the child ends.
    Threads.start { [phase, extra = channel?.descriptor ?? -1] in
      let result: Result<pid_t, SystemError> = Self.spawn(
        path, command, environment, attachment, socket: theirs, channel: extra)
      close(theirs)
      defer { close(ours) }
      started.withLock { $0 = result }
      hasStarted.signal()
      if case .success(let id) = result { Self.watch(id, output: ours, phase: phase) }
    }
    withExtendedLifetime(channel) { hasStarted.wait() }
    id = try started.withLock { $0 }.get()
  }

  package func outcome() async -> Outcome {
    await withCheckedContinuation { continuation in
      phase.withLock { phase in
        switch phase {
        case .ended(let outcome): continuation.resume(returning: outcome)
        case .running(let waiters): phase = .running(waiters: waiters + [continuation])
        }
      }
    }
  }

  /// Signals the program and whatever it started.
  package func send(_ signal: Signal) {
    phase.withLock { phase in
      guard case .running = phase else { return }
      // One that shares the terminal is in Blossom's own group, so its family is signalled one by one.
      let targets: [pid_t] = if leadsGroup { [-id] } else { Processes.family(of: id) }
      for target in targets { kill(target, signal.number) }
    }
  }

  private static func spawn(
    _ path: String, _ command: [String], _ environment: [String: String], _ attachment: Attachment, socket: Int32,
    channel: Int32
  ) -> Result<pid_t, SystemError> {
    let null: Int32 = open("/dev/null", O_RDWR | O_CLOEXEC)
    let arguments: [UnsafeMutablePointer<CChar>?] = command.map { strdup($0) } + [nil]
    let variables: [UnsafeMutablePointer<CChar>?] = environment.map { strdup("\($0)=\($1)") } + [nil]
    defer {
      close(null)
      for text in arguments + variables { free(text) }
    }
    let streams: [Int32] =
      switch attachment {
      case .background, .lasting: [socket, socket, socket]
      case .terminal: [STDIN_FILENO, STDOUT_FILENO, socket]
      case .independent: [null, null, null]
      case .inheriting(let port): [port, null, null]
      case .streams(let given, _): given
      }
    let isTethered: Bool = attachment.endsWithBlossom
    let id: pid_t = blossom_spawn(path, arguments, variables, streams, channel, !attachment.sharesTerminal, isTethered)
    guard id > 0 else { return .failure(SystemError()) }
    return .success(id)
  }

  /// False once the child has ended, even if something that it started still holds its output open.
  private static func hasOutput(_ output: Int32, from id: pid_t) -> Bool {
    var request = pollfd(fd: output, events: Int16(POLLIN), revents: 0)
    while poll(&request, 1, 1000) == 0 {
      var facts = siginfo_t()
      guard waitid(P_PID, id_t(id), &facts, WEXITED | WNOWAIT | WNOHANG) == 0, facts.si_signo == 0 else { return false }
    }
    return true
  }

  private static func watch(_ id: pid_t, output: Int32, phase: Locked<Phase>) {
    var tail: Bytes = []
    var chunk = Bytes(repeating: 0, count: 4096)
    while hasOutput(output, from: id), case let count = read(output, &chunk, chunk.count),
      count > 0 || (count < 0 && errno == EINTR)
    {
      tail = Bytes((tail + chunk[..<max(0, count)]).suffix(OutputTail.keptBytes))
    }
    // The child is reaped under the lock, so that `send` never signals an id that has been given out again.
    var facts = siginfo_t()
    while waitid(P_PID, id_t(id), &facts, WEXITED | WNOWAIT) < 0 && errno == EINTR {}
    phase.withLock { phase in
      var status: Int32 = 0
      waitpid(id, &status, 0)
      let signal: Int32 = status & 0x7F
      let code: Int32 = if signal == 0 { status >> 8 & 0xFF } else { 128 + signal }
      let outcome = Outcome(status: code, output: String(decoding: tail, as: UTF8.self))
      if case .running(let waiters) = phase {
        for waiter in waiters { waiter.resume(returning: outcome) }
      }
      phase = .ended(outcome)
    }
  }
}
