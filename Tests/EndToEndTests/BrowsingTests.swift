import Catalog
import Glibc
import Platform
import TestSupport
import Testing

/// The real binary in real tmux.
struct BrowsingTests {
  @Test func aSavedTitleOutlivesTheServerUntilItIsDeleted() async throws {
    let user = try User()
    let pane = try await Pane(user)
    try await pane.enter("blossom")
    try await pane.see("Trending Movies", "Brisk", "Copper")
    try await pane.press("Right", "Enter")
    try await pane.see("Brisk Harbour", "Mind the gap")
    try await pane.press("d")
    try await waitUntil("it is saved") { try await user.savedNames() == ["Brisk Harbour"] }
    try await pane.press("q")
    try await pane.see("ended with 0.")
    try await pane.expectRestored()

    user.server.stop()
    try await pane.enter("rm -r cache; blossom --tab downloads --offline")
    try await pane.see("Brisk")
    try await pane.quit()
    try await pane.enter("blossom --tab downloads")
    try await pane.see("Brisk")
    try await pane.press("x")
    try await pane.see("No Downloads")
    try await pane.quit()
    #expect(try await user.savedNames().isEmpty)
  }

  @Test func changesFromAnotherProcessShowUp() async throws {
    let user = try User()
    let pane = try await Pane(user)
    try await pane.enter("blossom --tab downloads")
    try await pane.see("No Downloads")
    try await user.lines("blossom add tmdb:tv:200002")
    try await pane.see("Copper")
    try await user.lines("blossom remove tmdb:tv:200002")
    try await pane.see("No Downloads")
    try await pane.quit()
  }

  @Test func aQuicklyTypedWordIsOneSearchAndCtrlTRepeatsItForTV() async throws {
    let user = try User()
    let pane = try await Pane(user)
    try await pane.enter("blossom --tab search")
    try await pane.see("Search for a movie")
    try await pane.press("jade")
    try await pane.see("Results", "Jade Harbour 2")
    try await pane.press("C-t")
    try await pane.see("Jade Street")
    #expect(user.services.calls(to: "/search/").map(\.path) == ["/tmdb/3/search/movie", "/tmdb/3/search/tv"])
    try await pane.quit()
  }

  /// The zone is made up so that the user's clock reads 23:30 on UTC's day, or 00:30 on the next.
  @Test(arguments: [(84_600, "in 3 days"), (88_200, "in 2 days")])
  func daysToGoFollowTheUsersMidnight(clock: Int, words: String) async throws {
    let now = Date()
    let ahead = (clock - Int(now.timeIntervalSince1970) % 86_400) / 60
    let user = try User(environment: ["TZ": "ZONE\(ahead < 0 ? "+" : "-")\(abs(ahead) / 60):\(abs(ahead) % 60)"])
    let release = try #require(Day(now.ISO8601Format())).adding(days: 3)
    user.services.answer(
      "/discover", with: .text(#"{"results":[{"id":1,"title":"Due Soon","release_date":"\#(release)"}]}"#))
    let pane = try await Pane(user)
    try await pane.enter("blossom --tab upcoming")
    try await pane.see("Due Soon", words)
    try await pane.quit()
  }

  @Test func theTerminalIsRestoredWhileSuspendedAndAfterASignal() async throws {
    let user = try User()
    let pane = try await Pane(user)
    try await pane.enter("blossom")
    try await pane.see("Trending Movies", "Brisk")
    try await pane.press("C-z")
    try await pane.see("ended with \(128 + SIGTSTP).")
    try await pane.expectRestored()
    try await pane.enter("fg")
    try await pane.see("Trending Movies", "Brisk")
    try await pane.press("2")
    try await pane.see("Dawn")
    try await pane.quit()

    for signal in [SIGTERM, SIGABRT] {
      try await pane.enter("ulimit -c 0; SWIFT_BACKTRACE=interactive=no blossom")
      try await pane.see("Trending Movies")
      try user.send(signal, to: "blossom")
      try await pane.see("ended with")
      try await pane.expectRestored()
    }
  }
}
