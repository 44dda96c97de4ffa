import Catalog
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

/// Lists while the network is away, and once it is back. No key asks them to try again.
@MainActor struct OutageTests {
  /// Starts two days after the first story, with its cache and no network.
  private func offlineStory(after first: Story) async throws -> Story {
    try await Story(startingAfter: 2 * 86_400, sharing: first.folder) { $0.fail() }
  }

  /// The second reason is what a network gives that wants a sign-in.
  @Test(arguments: [CatalogError.Reason.unreachable, .untrustedCertificate])
  func aFailedRowComesBackSoonAfterTheNetworkDoes(reason: CatalogError.Reason) async throws {
    let story = try await Story { $0.fail("/trending/movie", with: reason) }
    for _ in 0..<20 { await story.advance(seconds: 16) }
    #expect(story.selected == nil && story.services.calls(to: "/trending/tv").count == 1)
    #expect(story.shows(reason == .unreachable ? "Can't reach TMDB" : "TMDB's certificate is not trusted"))
    story.services.removeOverrides()
    await story.advance(seconds: 16)
    #expect(story.selected == "Amber Harbour" && story.state.jobs.isEmpty)
  }

  @Test func aFailedRetryLeavesTheCachedPagesInReachAndNeverTakesTheUserBack() async throws {
    let first = try await Story()
    await first.press(.right, times: 25)
    let story = try await offlineStory(after: first)
    await story.advance(seconds: 16)
    await story.press(.right, times: 25)
    #expect(story.selected == first.selected)

    story.services.removeOverrides()
    await story.advance(seconds: 16)
    #expect(story.selected == first.selected && story.state.screen.focusedList?.provenance?.failure == nil)
  }

  @Test func aRefreshKeepsATitleOfALaterPageSelected() async throws {
    let story = try await Story()
    await story.press(.right, times: 45)
    let selected = try #require(story.selected)
    let asked = story.services.calls(to: "/trending/movie").count
    await story.press("r")
    #expect(story.selected == selected && story.services.calls(to: "/trending/movie").count > asked)
  }

  @Test func aRefreshOfUpcomingKeepsATitleOfALaterPageSelected() async throws {
    let story = try await Story()
    await story.press("2")
    await story.press(.down, times: 45)
    let selected = try #require(story.selected)
    try #require(story.state.cardLists.first?.position.index == 45)
    let asked = story.services.calls.count
    await story.press("r")
    #expect(story.selected == selected && story.services.calls.count > asked)
  }

  @Test(arguments: [CatalogError.Reason.unreadable, .untrustedCertificate])
  func aNetworkThatWantsASignInLeavesTheCachedPagesInReach(reason: CatalogError.Reason) async throws {
    let first = try await Story()
    await first.press(.right, times: 25)
    let story = try await Story(startingAfter: 2 * 86_400, sharing: first.folder) {
      $0.fail("/trending/movie", with: reason)
    }
    await story.press(.right, times: 25)
    #expect(story.selected == first.selected && story.state.screen.focusedList?.provenance?.failure?.reason == reason)
  }

  @Test func aListThatLoadedFurtherPagesByItselfIsRenewedToo() async throws {
    let first = try await Story(Size(200, 60), dashboard: ["top-tv"])
    let story = try await Story(Size(200, 60), dashboard: ["top-tv"], startingAfter: 2 * 86_400, sharing: first.folder)
    {
      $0.fail()
    }
    let stale = try #require(story.state.cardLists.first)
    try #require(stale.count > 20 && stale.provenance?.failure != nil)
    story.services.removeOverrides()
    await story.advance(seconds: 16)
    #expect(story.state.cardLists.first?.provenance?.failure == nil)
  }

  @Test func suggestionsFromTheBuiltInCatalogueGiveWayToLiveOnes() async throws {
    let story = try await Story(config: #"{"rows": ["trending-movies", "for-you"]}"#, secrets: []) {
      $0.fail("/imdbRating")
    }
    await story.press("*", "9", .enter)
    await story.advance(seconds: 60)
    story.services.removeOverrides()
    let failed = story.services.calls(to: "/imdbRating").count
    try #require(failed > 0)
    await story.advance(seconds: 16)
    #expect(
      story.services.calls(to: "/imdbRating").count > failed && story.state.jobs.allSatisfy { $0 is BlossomTUI.Timer })
  }

  @Test func aDashboardsRefreshAsksByTheTag() async throws {
    let story = try await Story(dashboard: ["top-tv"]) { services in
      services.override { call in
        if call.headers["if-none-match"] == "v1" { return .status(304) }
        return .status(200, #"{"results":[{"id":1,"name":"Kept"}],"total_pages":1}"#, headers: ["ETag": "v1"])
      }
    }
    await story.advance(seconds: 901)
    #expect(story.services.calls(to: "/tv").map { $0.headers["if-none-match"] } == [nil, "v1"])
    #expect(story.shows("Kept") && story.state.cardLists.first?.provenance?.fetched == story.clock.time.now())
  }
}
