import Platform

/// Spaces requests out so that no service's rate is passed.
final class Pacer: Sendable {
  private let recent: Locked<[String: [Date]]> = Locked([:])

  func wait(for service: Service, time: TimeSource) async throws {
    guard let pace = service.pace else { return }
    let now: Date = time.now()
    let turn: Date = recent.withLock { recent in
      var starts: [Date] = recent[service.name] ?? []
      let turn: Date = starts.count < pace.calls ? now : max(now, starts.removeFirst() + pace.seconds)
      recent[service.name] = starts + [turn]
      return turn
    }
    // The bound covers a clock that was set back.
    if turn > now { try await time.sleep(.seconds(min(turn.timeIntervalSince(now), 6 * pace.seconds))) }
  }
}
