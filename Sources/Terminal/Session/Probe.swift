import Platform

/// Asks the terminal, and tmux, what they can do. Nothing waits for the answers.
@MainActor
final class Probe {
  private(set) var evidence: Evidence
  /// Called when a round of asking ends without a reply ending it.
  var onSettled: @MainActor () -> Void = {}

  private let connection: TerminalConnection
  private var openBatches: Int = 0 {
    didSet { connection.expectsReplies = openBatches > 0 }
  }
  private var hasAskedColors: Bool = false
  private var awaitsTmux: Bool = false
  private var tmuxQuery: Task<Void, Never>?
  private let timer: OneShotTimer = .init()

  init(evidence: Evidence, connection: TerminalConnection) {
    self.evidence = evidence
    self.connection = connection
  }

  var isSettled: Bool { openBatches == 0 && !awaitsTmux }

  /// The window's size in cells. A change of font shows only here, so it measures the cell again too.
  func measure() -> Size {
    let window: (columns: Int, rows: Int, width: Int, height: Int) = connection.device.window
    guard window.columns > 0, window.rows > 0 else { return Size(80, 24) }
    evidence.measuredCell = Size(window.width / window.columns, window.height / window.rows).asCell
    return Size(min(window.columns, 2000), min(window.rows, 1000))
  }

  func ask() {
    // Consoles may print what they do not understand.
    let isConsole: Bool = ["linux", "vt", "cons", "ansi"].contains(where: evidence.term.hasPrefix)
    let queries: String = if isConsole { "" } else { "\u{1B}[>q\u{1B}[16t\u{1B}]11;?\u{1B}\\" }
    sendBatch(queries)
    // Dragging a pane's edge asks many times, and only the last needs a process.
    let delay: Duration = if evidence.tmux == nil { .zero } else { .milliseconds(50) }
    if evidence.canAskTmux { askTmux(after: delay, mayRetry: true) }
  }

  func note(_ reply: TerminalReply) {
    evidence.note(reply)
    guard case .attributes = reply else { return }
    openBatches = max(0, openBatches - 1)
    if openBatches == 0 { timer.cancel() }
    // Only xterm is known to offer sixel with too few colours, and some others scroll at this query.
    guard evidence.claimsSixel, evidence.name?.hasPrefix("XTerm") == true, !hasAskedColors else { return }
    hasAskedColors = true
    sendBatch("\u{1B}[?1;1;0S")
  }

  func stop() {
    timer.cancel()
    tmuxQuery?.cancel()
    awaitsTmux = false
    openBatches = 0
  }

  private func askTmux(after delay: Duration, mayRetry: Bool) {
    let environment: [String: String] = evidence.environment
    tmuxQuery?.cancel()
    awaitsTmux = mayRetry
    tmuxQuery = Task { [weak self] in
      guard (try? await Task.sleep(for: delay)) != nil else { return }
      let facts: TmuxFacts? = await TmuxFacts.ask(environment: environment)
      guard let self, !Task.isCancelled else { return }
      evidence.tmux = facts ?? evidence.tmux
      awaitsTmux = false
      // A terminal that has only just attached may not have answered tmux yet.
      if mayRetry, facts?.clients == 1, facts?.outerName == nil { askTmux(after: .seconds(1), mayRetry: false) }
      onSettled()
    }
  }

  /// Replies come in order, so the one to device attributes means that the rest have come or never will.
  private func sendBatch(_ queries: String) {
    openBatches += 1
    connection.send(Bytes((queries + "\u{1B}[c").utf8), fenced: true)
    timer.set(after: .seconds(1)) { [weak self] in
      self?.openBatches = 0
      self?.onSettled()
    }
  }
}
