import Platform

package struct TimedOut: Error, CustomStringConvertible {
  package let description: String
}

/// Waits for something that another thread or process brings about. The limit only keeps a failure from hanging.
package func waitUntil(
  _ what: @autoclosure () -> String, within limit: Duration = .seconds(60),
  isolation: isolated (any Actor)? = #isolation, _ holds: () async throws -> Bool
) async throws {
  let start = ContinuousClock.now
  while try await !holds() {
    let waited = ContinuousClock.now - start
    guard waited < limit else { throw TimedOut(description: "Gave up waiting until \(what())") }
    try await Task.sleep(for: (waited / 4).clamped(.milliseconds(1), .milliseconds(100)))
  }
}
