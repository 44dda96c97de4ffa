import Platform

/// Spaces requests out so that no service's rate is passed.
final class RequestThrottle: Sendable {
  private let recent: Locked<[String: [Date]]> = .init([:])

  func wait(for service: Service, time: TimeSource) async throws {
    guard let limit = service.rateLimit else { return }
    let now: Date = time.now()
    let turn: Date = recent.withLock { recent in
      var starts: [Date] = recent[service.name] ?? []
      var turn: Date = now
      if starts.count >= limit.calls { turn = max(now, starts.removeFirst() + limit.seconds) }
      recent[service.name] = starts + [turn]
      return turn
    }
    // The bound covers a clock that was set back.
    if turn > now { try await time.sleep(.seconds(min(turn.timeIntervalSince(now), 6 * limit.seconds))) }
  }
}
