import TestSupport
import Testing

struct ToWatchCommandTests {
  private let viewer = Viewer.withKey

  @Test func theListHoldsOnlyWhatIsNotBegun() async throws {
    let user = try viewer.user()
    try await user.lines("blossom add \(viewer.film()) \(viewer.film(1)) \(viewer.show())")
    try await user.lines("blossom watch \(viewer.film(1)) && blossom watch \(viewer.show()) next")
    #expect(try await user.lines("blossom list to-watch | cut -f2") == ["Amber Harbour"])
    #expect(try await user.savedNames() == ["Amber Harbour", "Amber Street", "Brisk Harbour"])
  }

  @Test func watchingAWholeShowSaysHowManyEpisodes() async throws {
    let user = try viewer.user()
    let said = try await user.lines("blossom watch \(viewer.show()) 2>&1")
    let watched = try await user.lines("blossom list downloads --json | jq '.[0].progress.watched'")
    #expect(said == watched.map { "Logged Amber Street (\($0) episodes)" })
  }

  @Test func withToWatchEmptyTheStatusNamesTheWaitingEpisode() async throws {
    let user = try viewer.user()
    try await user.lines("blossom watch \(viewer.show()) next")
    // Nothing is coming, once the dates are gone.
    let forget = "UPDATE listing SET coming = NULL; DELETE FROM episodes WHERE day >= date()"
    try await user.lines("sqlite3 data/blossom/downloads.sqlite '\(forget)'")
    #expect(try await user.lines("blossom status").first?.hasPrefix("Amber Street S1 E2 · ") == true)
  }
}
