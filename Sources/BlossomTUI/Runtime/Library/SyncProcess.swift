import Platform
import Settings

/// Runs `blossom sync` as a program of its own. It has no terminal to ask for a password on, a stuck network or disk
/// holds up nothing here, and the memory of a large sync goes with it.
struct SyncProcess {
  private static let errorPrefix: String = "blossom: "

  let target: SyncTarget
  let environment: [String: String]

  func run() async -> SyncOutcome {
    let outcome: ScriptProcess.Outcome
    do {
      outcome = try await ScriptProcess(command, environment: quietEnvironment, input: [], usesTerminal: false)
        .outcome()
    } catch {
      return .failed("It can't be started: \(error).")
    }
    guard outcome.status != 0 else { return .done(outcome.output.singleLine.nonEmpty) }
    let words = String(outcome.errors.trimmingPrefix(Self.errorPrefix))
    return .failed(words.singleLine.nonEmpty ?? "It ended with status \(outcome.status).")
  }

  /// For quitting. If it fails, the next launch syncs.
  func startAndLeave() { _ = try? ChildProcess(command, environment: quietEnvironment, attachment: .independent) }

  private var command: [String] { [Processes.ownProgram, "sync", "--unattended", "--", target.text] }

  /// ssh does not pass its own options on to a jump host's, which would ask for a password in a window.
  private var quietEnvironment: [String: String] { environment.merging(["SSH_ASKPASS_REQUIRE": "never"]) { $1 } }
}
