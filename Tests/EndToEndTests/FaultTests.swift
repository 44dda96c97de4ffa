import Platform
import TestSupport
import Testing

struct FaultTests {
  /// The first is retried by Blossom, and the others wait for the user.
  private static let faults: [Answer] = [.failure(.unreachable), .text("<html>Sign in</html>"), .text(#"{"resu"#)]

  @Test func aStoryEndsWellWhicheverRequestFails() async throws {
    var number = 1
    while try await browse(failing: number) { number += 1 }
    #expect(number > 8)
  }

  /// False if the story has fewer requests than that.
  private func browse(failing number: Int) async throws -> Bool {
    let (user, count) = (try User(), Locked(0))
    user.services.override { _ in
      count.withLock {
        $0 += 1
        return $0 == number ? Self.faults[number % Self.faults.count] : nil
      }
    }
    let pane = try await Pane(user)
    func see(_ text: String) async throws {
      try await pane.wait(for: "\(text), with request \(number) failing") {
        $0.contains(text) || $0.contains("to retry")
      }
      if try await !pane.screen().contains(text) { try await pane.press("r") }
      try await pane.wait(for: "\(text), after request \(number) failed") { $0.contains(text) }
    }
    try await pane.enter("blossom --images none")
    try await see("Harbour")
    try await pane.press("Enter")
    try await see("Mind the gap")
    try await pane.press("d", "2")
    try await see("Dawn")
    try await pane.press("3", "romeo", "Enter")
    try await see("Romeo +")
    try await pane.press("d")
    try await pane.quit()
    #expect(try await user.savedNames() == ["Amber Harbour", "Romeo + Juliet"], "request \(number)")
    try await user.expectWholeStore()
    return count.withLock { $0 >= number }
  }
}
