import Platform

/// Progress on standard error: one line redrawn on a terminal, and a line every few seconds in a log.
final class ProgressMeter: Sendable {
  private let isTerminal: Bool = StandardStream.error.isTerminal
  private let lastShown: Locked<Date> = .init(Date())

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
