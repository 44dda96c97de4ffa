import Catalog
import Platform

/// When a list that met an outage tries again by itself.
struct RetrySchedule {
  private static let firstWait: TimeInterval = 5
  /// Finding that there is no network costs no service anything, so its return is noticed soon.
  private static let longestWaitOffline: TimeInterval = 15
  private static let longestWait: TimeInterval = 300

  private(set) var next: Date?
  private var wait: TimeInterval = Self.firstWait

  /// Call with the outcome of each request. Nil is a success.
  mutating func note(_ failure: CatalogError?, at now: Date) {
    // A network that needs a sign-in answers with a page of its own.
    guard let failure, failure.isOutage && failure.reason != .notCached || failure.reason == .unreadable else {
      self = RetrySchedule()
      return
    }
    let isOffline: Bool = failure.reason == .unreachable || failure.reason == .timedOut
    wait = min(wait, isOffline ? Self.longestWaitOffline : Self.longestWait)
    next = now + wait
    wait *= 2
  }
}
