import Catalog
import Platform

/// When a list that met an outage tries again by itself.
struct RetrySchedule {
  private static let firstWait: TimeInterval = 5
  /// Finding that there is no network costs no service anything, so its return is noticed soon.
  private static let longestWaitOffline: TimeInterval = 15
  private static let longestWaitOnline: TimeInterval = 300

  private(set) var next: Date?
  private var wait: TimeInterval = Self.firstWait

  /// Call with the outcome of each request. Nil is a success.
  mutating func note(_ failure: CatalogError?, at now: Date) {
    guard let longest = failure.flatMap(Self.longestWait) else {
      self = RetrySchedule()
      return
    }
    wait = min(wait, longest)
    next = now + wait
    wait *= 2
  }

  /// Nil if waiting would not help.
  private static func longestWait(after failure: CatalogError) -> TimeInterval? {
    switch failure.reason {
    case .unreachable, .timedOut, .untrustedCertificate: longestWaitOffline
    case .notCached: nil
    default: if failure.mayBeOutage { longestWaitOnline } else { nil }
    }
  }
}
