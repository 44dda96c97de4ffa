import Platform

/// Asks the terminal, and whatever lies between it and Blossom, what they can do. Nothing waits for the answers.
@MainActor
final class Probe {
  private enum Timer {
    case batch, beyondTmux, focus, watch
  }

  private static let patience: Duration = .seconds(1)
  /// Long enough for a key that quits to have done so, and for a user who steps through panes to have moved on.
  private static let keyboardRest: Duration = .milliseconds(200)
  private static let watchInterval: Duration = .seconds(3)
  /// Long enough for the user to have attached from another terminal.
  private static let absence: TimeInterval = 5
  private static let longestAnswer: Duration = .seconds(20)

  private(set) var evidence: Evidence
  private(set) var pending: PendingReplies = .init()
  /// Called when something is learned, or the waiting ends, without a reply from the terminal.
  var onChange: @MainActor () -> Void = {}
  /// Gives the question that makes the terminal beyond tmux say if it lacks a picture that was sent.
  var pictureCheck: @MainActor () -> Bytes = { [] }

  private let send: @MainActor (Bytes, _ fenced: Bool) -> Void
  private let time: TimeSource
  private let tmux: TmuxWatch
  private var awaitsTmux: Bool = false
  private var awaitsMosh: Bool = false
  private var hasFollowedUp: Bool = false
  private var isBeyondTmuxDue: Bool = true
  /// Nil until tmux says. It needs `focus-events` for that, and newer versions report only a change.
  private var hasFocus: Bool?
  private var hasNewsOfTmux: Bool = false
  private var lastKey: Date
  private var timers: [Timer: Task<Void, any Error>] = [:]

  /// `send` writes to the terminal, as `TerminalConnection.send` does.
  init(evidence: Evidence, time: TimeSource, send: @escaping @MainActor (Bytes, _ fenced: Bool) -> Void) {
    self.evidence = evidence
    self.time = time
    self.send = send
    lastKey = time.now()
    tmux = TmuxWatch(time: time) { [environment = evidence.environment] in
      await TmuxFacts.ask(environment: environment)
    }
    tmux.onFacts = { [weak self] in self?.note($0) }
  }

  /// Whether the evidence is whole enough to act on.
  var isSettled: Bool { !pending.awaitsBatch && !awaitsTmux && !awaitsMosh }
  var isFinished: Bool { isSettled && !pending.awaitsBeyondTmux }

  /// The window's size in cells. A change of font shows only here, so it measures the cell again too.
  func measure(_ window: (columns: Int, rows: Int, width: Int, height: Int)) -> Size {
    guard window.columns > 0, window.rows > 0 else { return Size(80, 24) }
    evidence.measuredCell = Size(window.width / window.columns, window.height / window.rows).asCell
    return Size(min(window.columns, 2000), min(window.rows, 1000))
  }

  func ask() {
    // Consoles may print what they do not understand.
    let isConsole: Bool = ["linux", "vt", "cons", "ansi"].contains(where: evidence.term.hasPrefix)
    let queries: String = if isConsole { "" } else { Query.identity + Query.background }
    sendBatch(queries)
    isBeyondTmuxDue = true
    guard evidence.canAskTmux, evidence.isInTmux else { return }
    awaitsTmux = true
    tmux.start()
  }

  func noteKey() {
    let now = time.now()
    if now.timeIntervalSince(lastKey) > Self.absence { isBeyondTmuxDue = true }
    lastKey = now
    if hasFocus != false { askBeyondTmuxSoon() }
  }

  func noteFocus(_ hasFocus: Bool) {
    // This can come before tmux has given its name.
    self.hasFocus = hasFocus
    guard evidence.isInTmux else { return }
    cancel(.focus)
    if hasFocus || evidence.canAskTmux { ask() }
    if hasFocus { askBeyondTmuxSoon() }
  }

  /// True once after each answer from tmux.
  func takeNewsOfTmux() -> Bool {
    defer { hasNewsOfTmux = false }
    return hasNewsOfTmux
  }

  func note(_ reply: TerminalReply) {
    if evidence.note(reply) {
      cancel(.beyondTmux)
      pending.awaitsBeyondTmux = false
      return watchForAnotherTerminal()
    }
    guard case .attributes = reply else { return }
    pending.batches = max(0, pending.batches - 1)
    if pending.batches == 0 {
      pending.awaitsBatch = false
      cancel(.batch)
    }
    if !hasFollowedUp { followUp() }
  }

  func stop() {
    for timer in timers.keys { cancel(timer) }
    tmux.stop()
    pending = PendingReplies()
    awaitsTmux = false
    hasFocus = nil
  }

  private func note(_ facts: TmuxFacts?) {
    evidence.tmux = facts ?? evidence.tmux
    awaitsTmux = false
    hasNewsOfTmux = facts != nil
    if !evidence.isInTmux { tmux.stop() }
    onChange()
  }

  /// The questions that are safe to ask only once it is known who answers.
  private func followUp() {
    hasFollowedUp = true
    let nearest: Answers = evidence.nearest
    switch nearest.family {
    // Only xterm is known to offer sixel with too few colours, and some others scroll at this query.
    case .xterm where nearest.claimsSixel: sendBatch(Query.sixelColors)
    // Having just started is no sign of having the keyboard, since a script may start a program in any pane.
    case .tmux where evidence.isInRemoteTmux && hasFocus == true: askBeyondTmux()
    case .mosh: askMosh()
    // One that claims less than a VT220 may print this question.
    case .unknown where evidence.depth < .direct && nearest.attributes.first ?? 0 >= 62: sendBatch(Query.directColor)
    default: break
    }
  }

  /// The replies to a question that tmux passes on go to whichever pane has the keyboard, and would be typed into a
  /// shell there. So call this only on a sign that this pane has it.
  private func askBeyondTmuxSoon() {
    guard isBeyondTmuxDue, evidence.isInRemoteTmux else { return }
    isBeyondTmuxDue = false
    set(.focus, after: Self.keyboardRest) { [weak self] in self?.askBeyondTmux() }
  }

  private func askBeyondTmux() {
    isBeyondTmuxDue = false
    cancel(.focus)
    // Two answers to overlapping questions would look like two terminals.
    guard !pending.awaitsBeyondTmux, hasFocus != false, evidence.wantsAnswersFromBeyondTmux else { return }
    evidence.expectAnswersFromBeyondTmux()
    var questions: Bytes = []
    questions.addThroughTmux(Query.identity)
    questions += pictureCheck()
    questions.addThroughTmux(Query.fence)
    send(questions, false)
    pending.awaitsBeyondTmux = true
    set(.beyondTmux, after: Self.patience) { [weak self] in
      self?.pending.awaitsBeyondTmux = false
      self?.onChange()
    }
  }

  /// tmux's own answers are safe to ask for in any pane, and change when a different terminal attaches. No focus event
  /// says so if the window of the one before was simply closed.
  private func watchForAnotherTerminal() {
    guard !evidence.beyondTmux.isEmpty else { return }
    set(.watch, after: Self.watchInterval) { [weak self] in
      if self?.pending.batches == 0 { self?.sendBatch(Query.identity + Query.background) }
      self?.watchForAnotherTerminal()
    }
  }

  /// mosh answers alike in every version, and has 24-bit colour only from 1.4.
  private func askMosh() {
    awaitsMosh = true
    Task { [weak self, time, environment = evidence.environment] in
      let outcome: ChildProcess.Outcome? = await ChildProcess.run(
        ["mosh-server", "--version"], environment: environment, timeLimit: Self.patience, time: time)
      self?.evidence.moshVersion = outcome?.output.versionNumbers
      self?.awaitsMosh = false
      self?.onChange()
    }
  }

  private func sendBatch(_ queries: String) {
    pending.batches += 1
    pending.awaitsBatch = true
    send(Bytes((queries + Query.fence).utf8), true)
    set(.batch, after: Self.patience) { [weak self] in
      self?.pending.awaitsBatch = false
      // An answer that has not come by then was lost, and Esc need not wait for it any more.
      self?.set(.batch, after: Self.longestAnswer) { self?.pending.batches = 0 }
      self?.onChange()
    }
  }

  /// Replaces whatever the timer was set to do.
  private func set(_ timer: Timer, after delay: Duration, action: @escaping @MainActor () -> Void) {
    cancel(timer)
    timers[timer] = time.schedule(after: delay, action)
  }

  private func cancel(_ timer: Timer) { timers.removeValue(forKey: timer)?.cancel() }
}
