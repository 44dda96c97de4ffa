import Platform

/// A clock that moves only when a test moves it.
package final class ManualClock: Sendable {
  private struct State {
    var now: Date
    var lastID = 0
    var sleepers: [Int: (due: Date, continuation: CheckedContinuation<Void, Never>)] = [:]
  }

  private let state: Locked<State>

  package init(_ start: Date) { state = Locked(State(now: start)) }

  package var now: Date { state.withLock { $0.now } }
  package var time: TimeSource { TimeSource(now: { self.now }, sleep: { try await self.sleep(for: $0) }) }

  /// How long each sleeper has left, shortest first.
  package var waits: [TimeInterval] {
    state.withLock { state in state.sleepers.values.map { $0.due.timeIntervalSince(state.now) }.sorted() }
  }

  package func advance(seconds: TimeInterval) {
    state.withLock { state in
      state.now += seconds
      for (id, sleeper) in state.sleepers where sleeper.due <= state.now {
        state.sleepers[id] = nil
        sleeper.continuation.resume()
      }
    }
  }

  private func sleep(for duration: Duration) async throws {
    let id = state.withLock { state in
      state.lastID += 1
      return state.lastID
    }
    await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in
        state.withLock { state in
          guard duration > .zero, !Task.isCancelled else { return continuation.resume() }
          state.sleepers[id] = (state.now + duration / .seconds(1), continuation)
        }
      }
    } onCancel: {
      state.withLock { $0.sleepers.removeValue(forKey: id) }?.continuation.resume()
    }
    try Task.checkCancellation()
  }
}
