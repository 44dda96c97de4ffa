import Platform

/// Keeps asking the tmux on this machine which terminal shows the pane, since it does not always say.
@MainActor
final class TmuxWatch {
  private static let interval: Duration = .seconds(2)
  /// A pane with the focus is told of every change, except that one terminal has taken over from another.
  private static let longInterval: Duration = .seconds(6)
  /// A terminal that has just attached is still answering tmux, which redraws and drops what it should pass on.
  private static let attaching: Duration = .milliseconds(600)

  /// Given nil if tmux did not answer.
  var onFacts: @MainActor (TmuxFacts?) -> Void = { _ in }

  private let time: TimeSource
  private let ask: @Sendable () async -> TmuxFacts?
  private var known: TmuxFacts?
  private var task: Task<Void, any Error>?

  init(time: TimeSource, ask: @escaping @Sendable () async -> TmuxFacts?) {
    self.time = time
    self.ask = ask
  }

  func start() {
    task?.cancel()
    // Dragging a pane's edge starts it many times, and only the last needs a process.
    let delay: Duration = if known == nil { .zero } else { .milliseconds(50) }
    task = Task { [weak self, time] in
      try await time.sleep(delay)
      while let wait = try await self?.check() { try await time.sleep(wait) }
    }
  }

  func stop() { task?.cancel() }

  /// Returns when to ask again.
  private func check() async throws -> Duration {
    var facts: TmuxFacts? = await ask()
    if let client = facts?.client, client != known?.client, known != nil || facts?.isJustAttached == true {
      try await time.sleep(Self.attaching)
      facts = await ask()
    }
    try Task.checkCancellation()
    known = facts ?? known
    onFacts(facts)
    if facts?.isFocused == false { return Self.interval }
    return Self.longInterval
  }
}
