import Settings
import Terminal

@testable import BlossomTUI

/// A terminal, a player and a browser that only take notes.
@MainActor final class FakeHost: Host {
  var size: Size
  let capabilities: Capabilities
  var onTerminalEvents: (@MainActor ([TerminalEvent]) -> Void)?
  var onPlaybackEvent: (@MainActor (PlaybackEvent) -> Void)?
  var editor: (String) -> NoteEdit = { NoteEdit(text: $0 + "\nMore.") }
  var syncOutcome = SyncOutcome.done(nil)
  var hasBrowser = true

  private(set) var syncs: [SyncTarget] = []
  private(set) var syncsAfterQuitting = 0
  private(set) var frame: Frame?
  private(set) var copied: [String] = []
  private(set) var played: [PlayRequest] = []
  private(set) var isTerminalLent = false
  private(set) var timesLent = 0
  private(set) var isClosed = false
  /// What was printed once the terminal was given back.
  private(set) var warnings: [String] = []
  private(set) var interrupt: (@MainActor () -> Void)?

  init(size: Size, pictures: PictureProtocol) {
    self.size = size
    capabilities = Capabilities(depth: .direct, pictures: PictureFormat(kind: pictures, depth: .direct))
  }

  func draw(_ frame: Frame) { self.frame = frame }
  func redraw() {}
  func suspend() {}
  func copy(_ text: String) { copied.append(text) }
  func play(_ request: PlayRequest) { played.append(request) }
  func stopPlaying() {}
  func browse(_ url: String) async -> Bool { hasBrowser }

  func edit(_ note: String) async -> NoteEdit { editor(note) }

  func lendTerminal(to work: @MainActor () async -> Void) async {
    isTerminalLent = true
    timesLent += 1
    await work()
    isTerminalLent = false
  }

  func sync(with target: SyncTarget) async -> SyncOutcome {
    syncs.append(target)
    return syncOutcome
  }

  func syncAfterQuitting(with target: SyncTarget) { syncsAfterQuitting += 1 }

  func close() async {
    isClosed = true
    onTerminalEvents = nil
    onPlaybackEvent = nil
  }

  func warn(_ text: String) {
    if isClosed { warnings.append(text) }
  }

  func catchInterrupts(_ handler: @escaping @MainActor () -> Void) { interrupt = handler }
}
