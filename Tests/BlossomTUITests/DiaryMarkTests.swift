import Catalog
import Library
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct DiaryMarkTests {
  private let heat = Item(id: ItemID(.tmdb, .movie, "1"), name: "Heat")
  private let ran = Item(id: ItemID(.tmdb, .movie, "2"), name: "Ran")

  /// Heat twice and Ran once, each in a month of its own.
  private func diary() async throws -> Story {
    let story = try await Story(isOffline: true)
    for (item, day, note) in [(heat, "2026-01-05", nil), (ran, "2026-02-05", "Long."), (heat, "2026-03-05", nil)] {
      try await story.library.apply(.viewing(Subject(item), .log(ViewingDetails(day: Day(day), note: note))))
    }
    try await story.wait(until: story.savedCount == 2)
    await story.press("4", "]", "]")
    return story
  }

  @Test func markedLinesAreDeletedAsOneChangeAndTheTitlesOtherViewingStays() async throws {
    let story = try await diary()
    await story.press(" ", .down, " ")
    #expect(story.text.count { $0 == "◆" } == 3)
    await story.press("x")
    #expect(story.shows("Deleted 2 viewings of 2 titles, with their notes"), "\(story.text)")
    #expect(try await story.diary() == ["2026-01-05 Heat"])
    await story.press("u")
    #expect(try await story.diary().count == 3)
  }

  @Test func markedLinesGoOnAListAndAreNotRatedOrUnwatched() async throws {
    let story = try await diary()
    await story.press("A", "w", "*")
    #expect(story.shows("3 marked"))
    #expect(story.state.context.overlay == nil)
    #expect(try await story.diary().count == 3)
    await story.press("a", "Z", .enter)
    #expect(try await story.saved().values.map(\.lists) == [["Z"], ["Z"]])
  }

  @Test func aBlankLinePartsTheMonthsAndTheLastLineIsInReach() async throws {
    let story = try await diary()
    let rows = ["Mar 2026", "Feb 2026", "Jan 2026"].compactMap { month in story.lines.firstIndex { $0.contains(month) }
    }
    #expect(rows == [4, 6, 8])
    for month in 1...12 {
      try await story.library.apply(
        .viewing(Subject(ran), .log(ViewingDetails(day: Day(year: 2020, month: month, day: 1)))))
    }
    try await story.wait(until: story.shows("/ 15"))
    await story.press("G")
    #expect(story.lines.contains { $0.contains("Jan 2020") && $0.contains("▐Ran") }, "\(story.text)")
  }
}
