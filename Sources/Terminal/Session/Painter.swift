import Platform

/// Sends the latest frame whenever the link has room. Frames that it replaced meanwhile are never drawn.
@MainActor
final class Painter {
  /// A picture too big for the link holds up whatever follows it, so it waits this long after the last key.
  private static let calm: Duration = .milliseconds(300)

  /// Frames of another size were made before a resize, and are dropped.
  var size: Size
  var isPaused: Bool = true

  private let link: Link
  private var screen: Screen
  private var frame: Frame?
  private var isDue: Bool = false
  private var lastInput: Pacer.Instant = .now - Painter.calm
  private let alarm: Alarm = Alarm()

  init(screen: Screen, link: Link, size: Size) { (self.screen, self.link, self.size) = (screen, link, size) }

  func draw(_ frame: Frame) {
    (self.frame, isDue) = (frame, true)
    paint()
  }

  func noteInput() { lastInput = .now }

  func adopt(_ capabilities: Capabilities) {
    link.send(screen.adopt(capabilities))
    isDue = true
  }

  /// Frees the terminal's pictures, and has the next paint draw everything.
  func invalidate() {
    link.send(screen.invalidate())
    isDue = true
  }

  func paint() {
    alarm.cancel()
    guard !isPaused, isDue, let frame, frame.size == size else { return }
    let untilCalm: Duration = lastInput + Self.calm - .now
    var wait: Duration?
    if link.admitsFrame {
      let allowance: Screen.Allowance = Screen.Allowance(
        bytes: link.pacer.pictureRoom, bytesAlone: untilCalm <= .zero ? link.pacer.largestBurst : 0)
      let update: Bytes = screen.update(to: frame, allowance: allowance)
      isDue = screen.isBehind
      link.send(update)
      guard isDue else { return }
      // Otherwise an answer or an emptied buffer calls this again.
      if link.admitsFrame && link.pacer.isIdle { wait = !update.isEmpty ? .zero : untilCalm > .zero ? untilCalm : nil }
    }
    if let wait { return alarm.set(after: wait) { [weak self] in self?.paint() } }
    alarm.set(after: link.pacer.deadline.map { $0 - .now }) { [weak self] in
      self?.link.giveUpWaiting()
      self?.paint()
    }
  }
}
