import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI
@testable import Catalog

@MainActor struct UpcomingTests {
  @Test func daysToGoChangeAtMidnightByThemselves() async throws {
    let story = try await Story()
    await story.press("2")
    await story.advance(seconds: 12 * 3600 - 1)
    #expect(story.lines[4].contains("Wed 11 Mar") && story.shows("tomorrow"))
    await story.advance(seconds: 2)
    #expect(story.lines[4].contains("Thu 12 Mar") && story.shows("tomorrow"))
  }

  @Test func theNextEpisodeOfASavedShowTakesItsPlace() async throws {
    let story = try await Story(Size(80, 40))
    var detail = Detail(Item(id: ItemID(.tmdb, .tv, "5"), name: "Harbour Lights"))
    detail.nextEpisode = NextEpisode(date: try #require(Day("2026-03-12")), number: "S2 E5", name: "Low Tide")
    _ = try await story.library.apply(.save(detail.item, detail))
    await story.press("2", .down)
    #expect(story.selected == "Harbour Lights" && story.shows("S2 E5 · Low Tide"))
  }

  @Test func anEntryThatIsDeletedElsewhereStaysUntilTheSelectionMoves() async throws {
    let story = try await Story(Size(80, 40))
    var detail = Detail(Item(id: ItemID(.tmdb, .tv, "5"), name: "Harbour Lights"))
    detail.nextEpisode = NextEpisode(date: try #require(Day("2026-03-12")), number: "S2 E5", name: "Low Tide")
    _ = try await story.library.apply(.save(detail.item, detail))
    await story.press("2", .down)
    try await story.wait(until: story.savedCount == 1)
    _ = try await story.library.apply(.remove([detail.item]))
    try await story.wait(until: story.savedCount == 0)
    #expect(story.selected == "Harbour Lights")
    await story.press(.down)
    #expect(!story.shows("Harbour Lights"))
  }

  @Test func anAnniversaryIsNotSavedAsARelease() async throws {
    let story = try await Story(secrets: [], source: .starter)
    await story.press("2", "d")
    #expect(story.savedCount == 1)
    #expect(try await story.library.answer(ComingQuery(from: story.state.context.today, limit: 9)).isEmpty)
  }
}
