/// The date and the means to wait, which tests replace with ones that they control.
package struct TimeSource: Sendable {
  package let now: @Sendable () -> Date
  package let sleep: @Sendable (Duration) async throws -> Void

  package static let system: TimeSource = .init(now: { Date() }, sleep: { try await Task.sleep(for: $0) })

  package init(now: @escaping @Sendable () -> Date, sleep: @escaping @Sendable (Duration) async throws -> Void) {
    self.now = now
    self.sleep = sleep
  }
}
