import Platform
import TestSupport
import Testing

/// A shell in a real tmux server of its own. The shell is `sh`, which leaves the terminal as programs leave it.
final class Pane: Sendable {
  private let user: User
  private let server: Program
  private let modesAtFirst = Locked("")

  init(_ user: User, width: Int = 100, height: Int = 30) async throws {
    self.user = user
    server = try user.start(
      ["tmux", "-L", "test", "-f", "/dev/null", "-u", "-D"],
      environment: ["TMUX_TMPDIR": user.home.path, "SHELL": "/bin/sh", "PS1": "ready> "])
    try await waitUntil("tmux starts") {
      try await tmux("new-session", "-d", "-x", "\(width)", "-y", "\(height)", "/bin/sh", "-i").status == 0
    }
    try await see("ready>")
    let modes = try await modes()
    modesAtFirst.withLock { $0 = modes }
  }

  deinit { server.send(.kill) }

  func screen() async throws -> String { try await tmux("capture-pane", "-p").output }

  /// Takes tmux's names for keys. Other words are typed.
  func press(_ keys: String...) async throws {
    for key in keys { try await tmux("send-keys", key) }
  }

  /// Types a command at the shell, which prints its exit code afterwards.
  func enter(_ line: String) async throws {
    try await tmux("send-keys", "-l", #"printf '\033[H\033[J'; \#(line); echo "ended with $?.""# + "\n")
  }

  func see(_ texts: String...) async throws {
    try await wait(for: "\(texts)") { screen in texts.allSatisfy { screen.contains($0) } }
  }

  func wait(for what: String, _ holds: (String) -> Bool) async throws {
    var last = ""
    try await waitUntil("the screen shows \(what):\n\(last)") {
      last = try await screen()
      return holds(last)
    }
  }

  func quit() async throws {
    try await press("C-c")
    try await see("ended with 0.")
    try await expectRestored()
  }

  func expectRestored() async throws {
    try await waitUntil("the terminal is as it was") { try await modes() == modesAtFirst.withLock { $0 } }
  }

  private func modes() async throws -> String {
    let flags = "#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{mouse_sgr_flag} #{wrap_flag} #{pane_tty}"
    let state = try await tmux("display-message", "-p", flags).output.trimmed
    return try await state + user.lines("stty -g -F \(state.drop { $0 != "/" })").joined()
  }

  @discardableResult
  private func tmux(_ arguments: String...) async throws -> Finished {
    try await user.start(["tmux", "-L", "test", "-N", "-u"] + arguments, environment: ["TMUX_TMPDIR": user.home.path])
      .finish()
  }
}
