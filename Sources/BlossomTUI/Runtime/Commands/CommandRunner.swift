import Platform
import Settings

/// Runs the user's commands beside the app, each on one title after another.
@MainActor final class CommandRunner {
  /// How long quitting waits, so that a command which was started just before is not cut off.
  private static let quitWaitInSeconds: Int = 5

  /// Once the screen is gone, results are printed and the terminal is not lent.
  var isQuitting: Bool = false

  private let backend: Backend
  private let host: any Host
  private let environment: [String: String]
  private let post: @Sendable (CommandEvent) -> Void
  private var tasks: [Int: Task<Void, Never>] = [:]
  private var programsRunning: Int = 0

  init(
    backend: Backend, host: any Host, environment: [String: String], post: @escaping @Sendable (CommandEvent) -> Void
  ) {
    self.backend = backend
    self.host = host
    self.environment = environment
    self.post = post
  }

  /// A program may run for ever, so waiting for one counts as being idle.
  var taskCount: Int { tasks.count - programsRunning }

  func start(_ request: CommandRequest) {
    tasks[request.serial] = Task {
      let notice: Notice = await run(request).notice
      if isQuitting { host.warn(notice.text) } else { post(.ended(serial: request.serial, notice)) }
      tasks[request.serial] = nil
    }
  }

  func stop(_ serial: Int) { tasks[serial]?.cancel() }

  /// Waits a little for what still runs, and then stops it.
  func finish() async {
    guard !tasks.isEmpty else { return }
    host.warn(Words.waitingForCommands(tasks.count, seconds: Self.quitWaitInSeconds))
    await backend.time.wait(for: Array(tasks.values), cancellingAfter: .seconds(Self.quitWaitInSeconds))
  }

  /// All is looked up first, so that the screen is not lent while the network is waited for.
  private func run(_ request: CommandRequest) async -> CommandTally {
    let command: UserCommand = request.command
    var tally = CommandTally(request: request)
    var launches: [CommandLaunch] = []
    for pick in request.picks where !Task.isCancelled {
      do { launches.append(try await CommandLaunch(command, for: pick, backend: backend)) } catch {
        if !Task.isCancelled { tally.failures.append(error.reason) }
      }
    }
    tally.wasStopped = Task.isCancelled
    guard !tally.wasStopped, !launches.isEmpty else { return tally }
    if !command.usesTerminal {
      await run(launches, &tally)
    } else if isQuitting || host.isTerminalLent {
      tally.failures.insert(Words.terminalIsTaken(command.name), at: 0)
    } else {
      await host.lendTerminal { await run(launches, &tally) }
    }
    return tally
  }

  private func run(_ launches: [CommandLaunch], _ tally: inout CommandTally) async {
    let command: UserCommand = tally.request.command
    let output = CommandOutput(keys: Array(backend.catalog.setup.keys.secrets.values), environment: environment)
    for launch in launches {
      post(.reached(serial: tally.request.serial, place: tally.successes + tally.failures.count + 1))
      let outcome: ScriptProcess.Outcome
      do { outcome = try await run(command, launch) } catch {
        return tally.failures.insert(Words.cannotStart(command, error), at: 0)
      }
      if outcome.status == 0 {
        tally.successes += 1
        if launches.count == 1 { tally.lastWords = output.lastLine(of: outcome.output) }
      }
      // 130 is what the user's Ctrl-C gives, and is meant for the remaining titles too.
      if Task.isCancelled || command.usesTerminal && outcome.status == 130 {
        tally.wasStopped = tally.successes < tally.request.picks.count
        return
      }
      guard outcome.status != 0 else { continue }
      let line: String? = output.lastLine(of: outcome.errors) ?? output.lastLine(of: outcome.output)
      tally.failures.append(Words.commandFailed(command.name, on: launch.title, status: outcome.status, lastLine: line))
    }
  }

  private func run(_ command: UserCommand, _ launch: CommandLaunch) async throws(SystemError) -> ScriptProcess.Outcome {
    var program: String = command.program
    // There is no shell to do this, and it is how people write where their scripts are.
    if program.hasPrefix("~/"), let home = environment["HOME"] { program = home + program.dropFirst() }
    let process: ScriptProcess = try ScriptProcess(
      [program] + launch.arguments, environment: environment, input: launch.input, usesTerminal: command.usesTerminal)
    programsRunning += 1
    defer { programsRunning -= 1 }
    return await process.outcome()
  }
}
