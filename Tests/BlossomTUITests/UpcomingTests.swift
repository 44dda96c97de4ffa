import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

struct UpcomingTests {
  @Test func daysToGoChangeAtMidnightByThemselves() async throws {
    let story = try await Story()
    await story.press("2")
    await story.advance(seconds: 12 * 3600 - 1)
    #expect(story.lines[3].hasSuffix("Wed 11 Mar") && story.lines[4].hasSuffix("tomorrow"))
    await story.advance(seconds: 2)
    #expect(story.lines[3].hasSuffix("Thu 12 Mar") && story.lines[4].hasSuffix("tomorrow"))
  }

  @Test func theNextEpisodeOfASavedShowTakesItsPlace() async throws {
    let story = try await Story(Size(80, 40))
    var detail = Detail(Item(id: ItemID(.tmdb, .tv, "5"), name: "Harbour Lights"))
    detail.nextEpisode = NextEpisode(date: try #require(Day("2026-03-12")), number: "S2 E5", name: "Low Tide")
    try await story.worker.downloads.save(detail.item, detail: detail)
    await story.press("2", .down)
    #expect(story.selected == "Harbour Lights" && story.shows("S2 E5 · Low Tide"))
  }

  @Test func anAnniversaryIsNotSavedAsARelease() async throws {
    let story = try await Story(secrets: [], source: .starter)
    await story.press("2", "d")
    #expect(story.state.savedCount == 1)
    #expect(try await story.worker.downloads.upcoming(from: story.state.context.today, limit: 9).isEmpty)
  }
}
