import Platform

/// Keeps asking the tmux on this machine which terminal shows the pane, since it does not always say.
@MainActor
final class TmuxWatch {
  private static let interval: Duration = .seconds(2)
  /// A pane with the focus hears of all but one terminal taking over from another.
  private static let longInterval: Duration = .seconds(6)
  /// A terminal that has just attached is still answering tmux, which redraws and drops what it should pass on.
  private static let attaching: Duration = .milliseconds(600)

  /// Given nil if tmux did not answer.
  var onFacts: @MainActor (TmuxFacts?) -> Void = { _ in }

  private let environment: [String: String]
  private var known: TmuxFacts?
  private var task: Task<Void, any Error>?

  init(environment: [String: String]) { self.environment = environment }

  func start() {
    task?.cancel()
    // Dragging a pane's edge starts it many times, and only the last needs a process.
    let delay: Duration = if known == nil { .zero } else { .milliseconds(50) }
    task = Task { [weak self] in
      try await Task.sleep(for: delay)
      while let wait = try await self?.check() { try await Task.sleep(for: wait) }
    }
  }

  func stop() { task?.cancel() }

  /// Returns when to ask again.
  private func check() async throws -> Duration {
    var facts: TmuxFacts? = await TmuxFacts.ask(environment: environment)
    if let client = facts?.client, client != known?.client, known != nil || facts?.isJustAttached == true {
      try await Task.sleep(for: Self.attaching)
      facts = await TmuxFacts.ask(environment: environment)
    }
    try Task.checkCancellation()
    known = facts ?? known
    onFacts(facts)
    return facts?.isFocused == false ? Self.interval : Self.longInterval
  }
}
