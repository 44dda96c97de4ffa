import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI
@testable import Catalog

@MainActor struct DashboardTests {
  @Test func picksItsShapeFromThePane() {
    #expect(DashboardLayout.shape(of: Size(160, 10), lists: 2) == .strip)
    #expect(DashboardLayout.shape(of: Size(36, 45), lists: 2) == .column)
    #expect(DashboardLayout.shape(of: Size(120, 40), lists: 2) == .wall)
  }

  @Test func keepsItsDataThroughAnOutageAndRecovers() async throws {
    let story = try await Story(Size(50, 10), dashboard: ["trending-movies"])
    let good = story.lines
    #expect(good.last?.hasSuffix("updated 12:00") == true && story.clock.waits.count == 1)
    story.services.fail()
    await story.advance(seconds: 901)
    #expect(story.lines.dropLast() == good.dropLast() && story.lines.last?.hasSuffix("offline · from 12:00") == true)
    story.services.removeOverrides()
    await story.advance(seconds: 6)
    #expect(story.lines.last?.hasSuffix("updated 12:15") == true)
  }

  @Test func anUntouchedPaneNeedsNoKeyAndActsOnNothing() async throws {
    let story = try await Story(Size(50, 10), config: #"{"thme": 1}"#, dashboard: ["trending-movies"])
    #expect(story.shows("Unknown setting"))
    await story.advance(seconds: 10)
    #expect(story.shows("updated 12:00") && !story.shows("Unknown setting"))
    await story.press("d")
    #expect(story.savedCount == 0)
  }

  @Test func upcomingHasWhatTheTabHasOnTheDayOfARelease() async throws {
    let story = try await Story(Size(44, 10), dashboard: ["upcoming"])
    await story.press(.down, "d")
    let film = try #require(story.selected)
    var show = Detail(Item(id: ItemID(.tmdb, .tv, "5"), name: "Harbour Lights"))
    show.nextEpisode = NextEpisode(date: try #require(Day("2026-03-12")), number: "S2 E5", name: nil)
    try await story.library.apply(.save(show.item, show))
    try await story.wait(until: story.shows("Harbour Lights"))
    await story.advance(seconds: 86_400)
    #expect(story.lines[1].contains(film) && story.lines[1].contains("today"))
  }

  @Test func enterOpensTheAppOnTheSelectedTitle() async throws {
    let story = try await Story(Size(120, 40), dashboard: ["trending-movies", "top-tv"])
    await story.press(.right, .right)
    let name = story.selected
    await story.press(.enter)
    #expect(story.hasOpenPage && story.selected == name && story.shows("1 Home"))
    await story.press("q")
    #expect(story.state.navigation.showsDashboard && story.selected == name && !story.host.isClosed)
  }
}
