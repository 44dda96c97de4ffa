import Platform

/// Keeps asking the tmux on this machine which terminal shows the pane, since it tells a pane without the focus nothing.
@MainActor
final class TmuxWatch {
  private static let interval: Duration = .seconds(2)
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
      while try await self?.check() == true { try await Task.sleep(for: Self.interval) }
    }
  }

  func stop() { task?.cancel() }

  /// True if it is worth asking again.
  private func check() async throws -> Bool {
    var facts: TmuxFacts? = await TmuxFacts.ask(environment: environment)
    if let client = facts?.client, client != known?.client, known != nil || facts?.isJustAttached == true {
      try await Task.sleep(for: Self.attaching)
      facts = await TmuxFacts.ask(environment: environment)
    }
    try Task.checkCancellation()
    known = facts ?? known
    onFacts(facts)
    guard let known else { return false }
    return !known.tellsOfChanges
  }
}
