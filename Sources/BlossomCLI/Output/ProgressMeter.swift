import Library
import Platform
import Settings

/// Progress on standard error: one line redrawn on a terminal, and a line every few seconds in a log.
final class ProgressMeter: Sendable {
  private struct Step {
    let name: String
    let start: Date
  }

  private let isTerminal: Bool = StandardStream.error.isTerminal
  private let lastShown: Locked<Date> = .init(Date())
  private let step: Locked<Step?> = .init(nil)

  /// Such as `Matching [#####     ] 2500 of 5000, 2 min left`.
  static func line(_ name: String, done: Int, of total: Int, seconds: TimeInterval) -> String {
    let width: Int = 20
    let filled: Int = (width * done / max(1, total)).clamped(0, width)
    let bar: String = String(repeating: "#", count: filled) + String(repeating: " ", count: width - filled)
    let line: String = "\(name) [\(bar)] \(done) of \(total)"
    // The first few items say too little about how long the rest will take.
    guard done >= 5, seconds >= 1 else { return line }
    let left = Int((seconds / Double(done) * Double(total - done)).clamped(0, 1e7).rounded(.up))
    if left < 90 { return "\(line), \(left) s left" }
    return "\(line), \((left + 30) / 60) min left"
  }

  func show(_ name: String, done: Int, of total: Int) {
    let start: Date = step.withLock { step in
      if let step, step.name == name { return step.start }
      let now = Date()
      step = Step(name: name, start: now)
      return now
    }
    show(Self.line(name, done: done, of: total, seconds: Date().timeIntervalSince(start)))
  }

  func show(_ progress: ImportProgress) {
    show(progress.step.name, done: progress.step.done, of: progress.step.total)
  }

  func show(_ line: String) {
    let interval: TimeInterval = if isTerminal { 0.1 } else { 2 }
    lastShown.withLock { last in
      guard Date().timeIntervalSince(last) >= interval else { return }
      last = Date()
      if isTerminal { announce(line) } else { Console.show("\(line)\n") }
    }
  }

  /// Shows the line at once, as before a long wait. Only a terminal shows it.
  func announce(_ line: String) { if isTerminal { Console.show("\r\(line)\u{1B}[K") } }

  func clear() { announce("") }
}
