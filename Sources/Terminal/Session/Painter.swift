import Platform

/// Sends the latest frame whenever the link has room. Frames that it replaced meanwhile are never drawn.
@MainActor
final class Painter {
  /// A picture too big for the link holds up whatever follows it, so it waits this long after the last key.
  private static let calm: Duration = .milliseconds(300)

  /// Frames of another size were made before a resize, and are dropped.
  var size: Size
  var isPaused: Bool = true

  private let connection: TerminalConnection
  private var renderer: FrameRenderer
  private var frame: Frame?
  private var isDue: Bool = false
  private var lastInput: FlowControl.Instant = .now - Painter.calm
  private let timer: OneShotTimer = .init()

  init(renderer: FrameRenderer, connection: TerminalConnection, size: Size) {
    self.renderer = renderer
    self.connection = connection
    self.size = size
  }

  var uploadCount: Int { renderer.uploadCount }
  var pictureCheck: Bytes { renderer.pictureCheck }

  func draw(_ frame: Frame) {
    self.frame = frame
    isDue = true
    paint()
  }

  func noteInput() { lastInput = .now }

  func adopt(_ capabilities: Capabilities) {
    connection.send(renderer.adopt(capabilities))
    isDue = true
  }

  /// Frees the terminal's pictures, and has the next paint draw everything.
  func invalidate() {
    connection.send(renderer.invalidate())
    isDue = true
  }

  /// Has the next paint draw everything, with the pictures that the terminal holds already.
  func repaint() {
    renderer.startAfresh()
    isDue = true
  }

  func paint() {
    timer.cancel()
    guard !isPaused, isDue, let frame, frame.size == size else { return }
    let untilCalm: Duration = lastInput + Self.calm - .now
    var wait: Duration?
    if connection.admitsFrame {
      var allowance = FrameRenderer.Allowance(bytes: connection.flow.pictureRoom)
      if untilCalm <= .zero { allowance.bytesAlone = connection.flow.largestBurst }
      let update: Bytes = renderer.update(to: frame, allowance: allowance)
      isDue = renderer.isBehind
      connection.send(update)
      guard isDue else { return }
      // Otherwise an answer or an emptied buffer calls this again.
      if connection.admitsFrame && connection.flow.isIdle {
        if !update.isEmpty {
          wait = .zero
        } else if untilCalm > .zero {
          wait = untilCalm
        }
      }
    }
    if let wait { return timer.set(after: wait) { [weak self] in self?.paint() } }
    timer.set(after: connection.flow.deadline.map { $0 - .now }) { [weak self] in
      self?.connection.giveUpWaiting()
      self?.paint()
    }
  }
}
