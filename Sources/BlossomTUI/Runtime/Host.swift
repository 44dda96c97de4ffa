import Settings
import Terminal

/// All that the runtime touches outside the process, apart from the services and the library: the terminal, the
/// player, the browser and the other end of a sync.
@MainActor protocol Host: AnyObject {
  var size: Size { get }
  var capabilities: Capabilities { get }
  /// Whether another program has the terminal.
  var isTerminalLent: Bool { get }
  var onTerminalEvents: (@MainActor ([TerminalEvent]) -> Void)? { get set }
  var onPlaybackEvent: (@MainActor (PlaybackEvent) -> Void)? { get set }

  func draw(_ frame: Frame)
  func redraw()
  func suspend()
  func copy(_ text: String)
  func play(_ request: PlayRequest)
  func stopPlaying()
  /// False if there is no browser, or it gave up.
  func browse(_ url: String) async -> Bool
  /// Lends the terminal to the user's editor, until that ends.
  func edit(_ note: String) async -> NoteEdit
  func lendTerminal(to work: @MainActor () async -> Void) async
  func sync(with target: SyncTarget) async -> SyncOutcome
  /// Starts a sync that outlives the app.
  func syncAfterQuitting(with target: SyncTarget)

  /// Gives the terminal back, and ends the player unless one of the user's films is playing in a window.
  func close() async
  /// Prints a line, after `close`.
  func warn(_ text: String)
  /// From now on, Ctrl-C and SIGTERM call `handler` and do not end the process.
  func catchInterrupts(_ handler: @escaping @MainActor () -> Void)
}
