import Platform
import Settings
import Terminal

/// The real terminal, player and browser.
@MainActor final class SystemHost: Host {
  /// Passes events on. The terminal needs its callback before the host exists.
  @MainActor private final class Listeners {
    var terminal: (@MainActor ([TerminalEvent]) -> Void)?
    var playback: (@MainActor (PlaybackEvent) -> Void)?
  }

  private let listeners: Listeners
  private let terminal: TerminalSession
  private let desktop: Desktop
  private let player: Player
  private var interruptWatch: ReadWatch?

  init(for app: App) throws(TerminalError) {
    let listeners = Listeners()
    let terminal = try TerminalSession(options: app.config.terminalOptions, environment: app.environment) {
      listeners.terminal?($0)
    }
    self.listeners = listeners
    self.terminal = terminal
    desktop = Desktop(environment: app.environment)
    player = Player(
      for: app,
      lendTerminal: { isLent in
        if isLent { terminal.release() } else { terminal.reclaim() }
      },
      report: { listeners.playback?($0) })
  }

  var size: Size { terminal.size }
  var capabilities: Capabilities { terminal.capabilities }
  var isTerminalLent: Bool { terminal.isReleased }

  var onTerminalEvents: (@MainActor ([TerminalEvent]) -> Void)? {
    get { listeners.terminal }
    set { listeners.terminal = newValue }
  }

  var onPlaybackEvent: (@MainActor (PlaybackEvent) -> Void)? {
    get { listeners.playback }
    set { listeners.playback = newValue }
  }

  func draw(_ frame: Frame) { terminal.draw(frame) }
  func redraw() { terminal.redraw() }
  func copy(_ text: String) { terminal.copy(text) }
  func play(_ request: PlayRequest) { player.play(request) }
  func stopPlaying() { player.stop() }
  func browse(_ url: String) async -> Bool { await desktop.browse(url) }

  /// A process that is stopped could not follow a film.
  func suspend() {
    guard player.isScreening else { return terminal.suspend() }
    Task {
      _ = await player.leavePlaying()
      terminal.suspend()
    }
  }

  func edit(_ note: String) async -> NoteEdit {
    terminal.release()
    defer { terminal.reclaim() }
    return await NoteEditor(environment: desktop.environment).edit(note)
  }

  func lendTerminal(to work: @MainActor () async -> Void) async {
    terminal.release()
    await work()
    terminal.reclaim()
  }

  func sync(with target: SyncTarget) async -> SyncOutcome {
    await SyncProcess(target: target, environment: desktop.environment).run()
  }

  func syncAfterQuitting(with target: SyncTarget) {
    SyncProcess(target: target, environment: desktop.environment).startAndLeave()
  }

  func close() async {
    let playsOn: Bool = await player.leavePlaying()
    if !playsOn { await player.shutDown() }
    terminal.close()
    if playsOn { warn(Words.playsOn) }
  }

  func warn(_ text: String) {
    // After a hang-up there is nowhere to print, and nothing to be done about it.
    try? StandardStream.error.write(Bytes("blossom: \(text)\n".utf8))
  }

  func catchInterrupts(_ handler: @escaping @MainActor () -> Void) {
    let interrupts: [Signal] = [.interrupt, .terminate, .quit]
    // If they cannot be caught, they end the process as usual.
    guard let signals = try? SignalPipe(interrupts) else { return }
    interruptWatch = ReadWatch(signals.descriptor) {
      if !signals.take().isDisjoint(with: interrupts) { handler() }
    }
  }
}
