import Platform

/// Progress on standard error: one line redrawn on a terminal, and a line every few seconds in a log.
final class ProgressMeter: Sendable {
  private let isTerminal: Bool = StandardStream.error.isTerminal
  private let lastShown: Locked<Date> = .init(Date())
  /// The step that is under way, and when it began.
  private let step: Locked<(name: String, start: Date)?> = .init(nil)

  /// Such as `Matching [#####     ] 2500 of 5000, 2 min left`.
  static func line(_ name: String, done: Int, of total: Int, seconds: TimeInterval) -> String {
    let width: Int = 20
    let filled: Int = (width * done / max(1, total)).clamped(0, width)
    let bar: String = String(repeating: "#", count: filled) + String(repeating: " ", count: width - filled)
    let line: String = "\(name) [\(bar)] \(done) of \(total)"
    // The first few say little about the rest.
    guard done >= 5, seconds >= 1 else { return line }
    let left = Int((seconds / Double(done) * Double(total - done)).clamped(0, 1e7).rounded(.up))
    return line + (left < 90 ? ", \(left) s left" : ", \((left + 30) / 60) min left")
  }

  func show(_ name: String, done: Int, of total: Int) {
    let start: Date = step.withLock { step in
      if step?.name != name { step = (name, Date()) }
      return step?.start ?? Date()
    }
    show(Self.line(name, done: done, of: total, seconds: Date().timeIntervalSince(start)))
  }

  func show(_ line: String) {
    let interval: TimeInterval = isTerminal ? 0.1 : 2
    lastShown.withLock { last in
      guard Date().timeIntervalSince(last) >= interval else { return }
      last = Date()
      Console.show(isTerminal ? "\r\(line)\u{1B}[K" : "\(line)\n")
    }
  }

  /// Names a wait that is about to begin. Only a terminal shows it.
  func announce(_ line: String) { if isTerminal { Console.show("\r\(line)\u{1B}[K") } }

  func clear() { if isTerminal { Console.show("\r\u{1B}[K") } }
}
