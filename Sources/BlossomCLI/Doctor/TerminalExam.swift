import Platform
import Terminal

/// Asks the terminal what it can do, as the app would, and shows a test picture.
@MainActor struct TerminalExam {
  /// How long the test picture stays if no key is pressed.
  private static let patience: Duration = .seconds(4)

  let workspace: Workspace

  func findings() async -> [Finding] {
    let term = Finding(.fine, "TERM", workspace.environment["TERM"]?.singleLine ?? "not set")
    guard StandardStream.input.isTerminal, StandardStream.output.isTerminal else {
      return [term, Finding(.advice, "terminal", "Not examined. Run blossom doctor in a terminal, without a pipe.")]
    }
    do { return [term] + Self.findings(about: try await showTestPicture()) } catch {
      return [term, Finding(.fault, "terminal", error.description)]
    }
  }

  static func findings(about terminal: Capabilities) -> [Finding] {
    let colours: String =
      switch terminal.depth {
      case .direct: "24-bit"
      case .indexed256: "256"
      case .ansi16: "16"
      case .none: "none"
      }
    let cell: Size = terminal.pictures.cell
    var findings: [Finding] = [
      Finding(.fine, "path", (terminal.path + ["Blossom"]).joined(separator: " > ").singleLine),
      Finding(.fine, "colours", colours),
      Finding(.fine, "pictures", "\(terminal.pictures.kind.rawValue), cells of \(cell.width)x\(cell.height)."),
    ]
    if let advice = terminal.advice { findings.append(Finding(.advice, "to improve", advice)) }
    if terminal.isUTF8 {
      findings.append(Finding(.fine, "text", "UTF-8"))
    } else {
      findings.append(Finding(.advice, "text", "ASCII only. Fix: export LANG=C.UTF-8"))
    }
    if let delay = terminal.tmux?.escapeTime, delay > 50 {
      findings.append(Finding(.advice, "Esc key", "It takes \(delay) ms. Add to tmux.conf: set -s escape-time 10"))
    }
    return findings
  }

  private func showTestPicture() async throws(TerminalError) -> Capabilities {
    let events = AsyncStream<TerminalEvent>.makeStream()
    let session = try TerminalSession(options: workspace.config.terminalOptions, environment: workspace.environment) {
      for event in $0 { events.continuation.yield(event) }
    }
    let timer: Task<Void, any Error> = Task {
      try await Task.sleep(for: Self.patience)
      events.continuation.finish()
    }
    defer {
      timer.cancel()
      session.close()
    }
    session.draw(TestPicture.frame(size: session.size, capabilities: session.capabilities))
    var isProbed: Bool = false
    var isDismissed: Bool = false
    for await event in events.stream {
      switch event {
      case .closed: return session.capabilities
      // A key that lets the terminal be asked must not end the exam before the answer.
      case .input: isDismissed = !session.capabilities.awaitsKey
      case .probeFinished: isProbed = true
      case .resized, .capabilities:
        session.draw(TestPicture.frame(size: session.size, capabilities: session.capabilities))
      }
      if isProbed && isDismissed { break }
    }
    return session.capabilities
  }
}
