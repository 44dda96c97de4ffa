import Dispatch
import Platform

/// The full screen, from taking the terminal to giving it back.
@MainActor
package final class TerminalSession {
  private enum Phase {
    case active
    /// Stopped, or running in the background.
    case suspended
    /// Lent to a child.
    case released
    case closed
  }

  package private(set) var size: Size
  package private(set) var capabilities: Capabilities

  private let onEvents: @MainActor ([TerminalEvent]) -> Void
  private let connection: TerminalConnection
  private let probe: Probe
  private let painter: Painter
  private let signals: SignalPipe
  private var signalSource: (any DispatchSourceRead)?
  private var phase: Phase = .suspended
  /// Until then, an interrupt is taken to be one that ended a child, and whose handler ran late.
  private var childsInterruptsEnd: ContinuousClock.Instant = .now
  private var hasFinishedProbe: Bool = false
  private var hasReportedClosing: Bool = false
  private var uploadLoss: UploadLoss = .init()

  /// No event arrives before this returns.
  ///
  /// Call `ProcessSetup.run` first. This changes the environment for a moment, so no other thread may be reading it.
  package init(
    options: TerminalOptions, environment: [String: String],
    onEvents: @escaping @MainActor ([TerminalEvent]) -> Void
  ) throws(TerminalError) {
    guard let device = TerminalDevice() else { throw .notATerminal }
    let terminfo: Terminfo = .load(environment["TERM"])
    var evidence = Evidence(environment: environment, options: options)
    evidence.terminfoColors = terminfo.colors
    guard terminfo.canMoveCursor else { throw .cannotMoveCursor(term: evidence.term) }
    // ncurses takes over any of these that has no handler yet.
    do { signals = try SignalPipe([.hangUp, .terminate, .interrupt, .quit, .windowChanged, .suspend, .resume]) } catch {
      throw .system(error)
    }
    let curses = try Curses(terminfo, erases: !evidence.mayBeInTmux)
    self.onEvents = onEvents
    connection = TerminalConnection(device: device, keys: terminfo.keys, isRemote: environment["SSH_CONNECTION"] != nil)
    probe = Probe(evidence: evidence, time: .system) { [connection] bytes, isFenced in
      connection.send(bytes, fenced: isFenced)
    }
    size = probe.measure(device.window)
    capabilities = probe.evidence.capabilities
    painter = Painter(
      renderer: FrameRenderer(curses: curses, capabilities: capabilities), connection: connection, size: size)
    connection.onEvent = { [weak self] in self?.handle($0) }
    connection.pendingReplies = { [weak probe] in probe?.pending ?? PendingReplies() }
    probe.onChange = { [weak self] in self?.deliver([]) }
    probe.pictureCheck = { [painter] in painter.pictureCheck }
    signalSource = DispatchSource.makeReadSource(fileDescriptor: signals.descriptor, queue: .main)
      .started { [weak self] in self?.handleSignals() }
    enter()
  }

  /// Never blocks. On a slow link, only the latest frame is drawn.
  package func draw(_ frame: Frame) { painter.draw(frame) }

  /// Draws everything again, pictures included.
  package func redraw() {
    guard phase == .active else { return }
    painter.invalidate()
    painter.paint()
    probe.ask()
  }

  /// Gives the shell its terminal and stops, until `fg`.
  package func suspend() { suspend(wholeGroup: true) }

  /// Lends the terminal to a child, until `reclaim`.
  package func release() { leave(for: .released) }

  package var isReleased: Bool { phase == .released }

  package func reclaim() {
    guard phase == .released else { return }
    // The child's Ctrl-C must be read while it can still be told from the user's.
    for signal in signals.take().intersection([.hangUp, .terminate]) { signal.sendToThisProcess() }
    childsInterruptsEnd = .now + .seconds(1)
    enter()
  }

  /// Offers `text` to the clipboard. Terminals do not say whether they took it.
  package func copy(_ text: String) {
    guard phase == .active else { return }
    connection.send(Bytes("\u{1B}]52;c;".utf8) + Bytes(text.utf8).base64 + [0x07])
    guard capabilities.tmux != nil else { return }
    // By default tmux ignores that sequence from a pane, but sends it on for its own buffers.
    let environment: [String: String] = probe.evidence.environment
    Task.detached {
      await ChildProcess.run(
        [TmuxFacts.program(environment: environment), "load-buffer", "-w", "-"], environment: environment,
        input: Bytes(text.utf8.prefix(65_536)))
    }
  }

  package func close() {
    leave(for: .closed)
    signalSource?.cancel()
    for signal: Signal in [.terminate, .interrupt, .quit, .suspend] { signal.restoreDefaultAction() }
  }

  private func enter() {
    guard !connection.device.isInBackground else {
      phase = .suspended
      return Processes.suspend(wholeGroup: false)
    }
    connection.device.makeRaw(exitSequence: Modes.interruption + Modes.leave)
    connection.listen()
    connection.send(Modes.enter)
    phase = .active
    painter.isPaused = false
    probe.ask()
    painter.invalidate()
    // The window may have changed meanwhile, and the caller may not be ready to hear of it yet.
    DispatchQueue.main.async { [weak self] in self?.deliver(self?.measure() ?? []) }
  }

  private func leave(for next: Phase) {
    guard phase != .closed else { return }
    if phase == .active {
      painter.isPaused = true
      painter.invalidate()
      connection.settle(exitSequence: Modes.leave)
      probe.stop()
      connection.device.restore()
    }
    phase = next
  }

  private func suspend(wholeGroup: Bool) {
    guard phase == .active else { return }
    leave(for: .suspended)
    Processes.suspend(wholeGroup: wholeGroup)
    // In the background, the signal that continued the process decides: it may have come with one to end it.
    if !connection.device.isInBackground { enter() }
  }

  private func handleSignals() {
    let received: Set<Signal> = signals.take()
    var endings: Set<Signal> = [.hangUp, .terminate]
    // While a child has the terminal, these keys are meant for it.
    if phase != .released && childsInterruptsEnd <= .now { endings.formUnion([.interrupt, .quit]) }
    guard received.isDisjoint(with: endings) else { return reportClosing() }
    if received.contains(.suspend) { handleSuspendSignal() }
    if received.contains(.resume), phase == .suspended || (phase == .active && !connection.device.isRaw) { enter() }
    guard received.contains(.windowChanged), phase == .active else { return }
    // Even at the same size, the terminal may have been another size in between and lost what it showed.
    painter.repaint()
    deliver(measure())
    if phase == .active { probe.ask() }
  }

  private func handleSuspendSignal() {
    if phase == .active { return suspend(wholeGroup: false) }
    // A player that is stopped with Blossom leaves the cursor hidden and its last colours set.
    if phase == .released { _ = connection.device.write(Modes.cleanScreen[...]) }
    Processes.suspend(wholeGroup: false)
  }

  private func handle(_ event: TerminalConnection.Event) {
    switch event {
    case .drained: painter.paint()
    case .lost: reportClosing()
    case .tokens(let tokens):
      var events: [TerminalEvent] = []
      for token in tokens {
        switch token {
        case .input(let input):
          events.append(.input(input))
          // tmux gives the wheel to the pane under the pointer, so only a key shows which has the keyboard.
          if case .key = input { probe.noteKey() }
        case .reply(.pictureMissing): uploadLoss.isReported = true
        case .reply(let reply): probe.note(reply)
        case .focus(let hasFocus): probe.noteFocus(hasFocus)
        }
      }
      if !events.isEmpty { painter.noteInput() }
      deliver(events, mayHaveLearned: events.count < tokens.count)
    }
  }

  private func measure() -> [TerminalEvent] {
    let earlier: Size = size
    size = probe.measure(connection.device.window)
    painter.size = size
    guard size != earlier else { return [] }
    return [.resized(size)]
  }

  private func deliver(_ events: [TerminalEvent], mayHaveLearned: Bool = true) {
    guard phase == .active else { return }
    var events: [TerminalEvent] = events
    if mayHaveLearned && probe.isSettled { events = findings() + events }
    if !events.isEmpty { onEvents(events) }
    painter.paint()
  }

  private func findings() -> [TerminalEvent] {
    var events: [TerminalEvent] = []
    let latest: Capabilities = probe.evidence.capabilities
    if latest != capabilities {
      capabilities = latest
      painter.adopt(latest)
      events.append(.capabilities(latest))
    }
    guard probe.isFinished else { return events }
    let isFresh: Bool = probe.takeNewsOfTmux()
    if uploadLoss.check(capabilities.tmux, isFresh: isFresh, uploadCount: painter.uploadCount) { painter.invalidate() }
    if !hasFinishedProbe { events.append(.probeFinished) }
    hasFinishedProbe = true
    return events
  }

  private func reportClosing() {
    guard phase != .closed, !hasReportedClosing else { return }
    hasReportedClosing = true
    onEvents([.closed])
  }
}
