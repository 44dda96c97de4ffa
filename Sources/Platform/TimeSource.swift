/// The date and the means to wait, which tests replace with ones that they control.
package struct TimeSource: Sendable {
  package let now: @Sendable () -> Date
  package let sleep: @Sendable (Duration) async throws -> Void

  package static let system: TimeSource = .init(now: { Date() }, sleep: { try await Task.sleep(for: $0) })

  package init(now: @escaping @Sendable () -> Date, sleep: @escaping @Sendable (Duration) async throws -> Void) {
    self.now = now
    self.sleep = sleep
  }

  /// Runs `work` after a delay, unless the task that this returns is cancelled first.
  @MainActor
  package func schedule(after delay: Duration, _ work: @escaping @MainActor () -> Void) -> Task<Void, any Error> {
    Task {
      try await sleep(delay)
      try Task.checkCancellation()
      work()
    }
  }

  /// Waits for the tasks to end, and cancels those that are still running after `limit`.
  @MainActor
  package func wait(for tasks: [Task<Void, Never>], cancellingAfter limit: Duration) async {
    guard !tasks.isEmpty else { return }
    let deadline: Task<Void, any Error> = schedule(after: limit) {
      for task in tasks { task.cancel() }
    }
    for task in tasks { await task.value }
    deadline.cancel()
  }
}
