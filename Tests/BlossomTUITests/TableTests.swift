import Catalog
import Library
import Platform
import Settings
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct TableTests {
  private let titles = ["Alien (1979)", "Heat (1995)", "Zodiac (2007)"]

  @Test(arguments: [(80, PictureProtocol.none, true), (40, .blocks, true), (80, .blocks, false)])
  func itIsTheDefaultWherePostersWouldNotDo(width: Int, pictures: PictureProtocol, isTable: Bool) async throws {
    let story = try await Story(Size(width, 24), isOffline: true, pictures: pictures, layout: nil, titles: titles)
    await story.press("4")
    #expect(story.shows("Title↑") == isTable)
    await story.press("t")
    #expect(story.shows("Title↑") != isTable)
  }

  @Test func aClickOnAHeadingSortsAndASecondReverses() async throws {
    let story = try await Story(isOffline: true, layout: .table, titles: titles)
    await story.press("4")
    try await story.click("Year")
    #expect(story.shows("Year↓") && story.selected == "Zodiac")
    try await story.click("Year")
    #expect(story.shows("Year↑") && story.selected == "Alien")
    await story.press(.down)
    #expect(story.selected == "Heat")
  }

  @Test func theViewOrderAndLayoutComeBack() async throws {
    let first = try await Story(isOffline: true, titles: titles)
    await first.press("4", "w", "]", "t", "s", "s", "~", "q")
    _ = await first.end()
    let second = try await Story(isOffline: true, layout: nil, sharing: first.folder)
    await second.press("4")
    #expect(
      second.state.lastView
        == LastView(view: .titles(.watched), sorting: Sorting("-year"), layout: .table, wasOfferedKey: true))
    #expect(second.shows("Year↑") && second.selected == "Alien")
  }

  @Test func aServicesTableFetchesRuntimesAndCanBeSorted() async throws {
    let story = try await Story(Size(160, 30), layout: .table)
    await story.press("3", .down)
    #expect(story.lines.count { $0.contains("Ferryflix") } > 10, "\(story.text)")
    let first = story.selected
    await story.press("~")
    #expect(story.shows("Title↓") && story.selected != first)
  }

  @Test func withNoKeyItLeavesOutTheColumnsThatItCannotFill() async throws {
    let story = try await Story(Size(160, 30), secrets: [], layout: .table)
    await story.press("3", .down)
    #expect(story.shows("Year") && !story.shows("Where"), "\(story.text)")
  }

  @Test func sortingByTheUsersRatingFindsTitlesThatHaveNotBeenDrawn() async throws {
    let first = try await Story(layout: .table)
    await first.press("3", .down)
    await first.press(.down, times: 15)
    let rated = try #require(first.selected)
    await first.press("*", "9", .enter)
    let second = try await Story(Size(100, 12), layout: .table, sharing: first.folder)
    await second.press("3", .down)
    try await second.click("♥")
    await second.press(.down, .up)
    #expect(second.selected == rated, "\(second.text)")
  }

  @Test(arguments: ["trending-movies", "for-you"]) func aDashboardsTableIsFilledIn(list: String) async throws {
    let first = try await Story()
    await first.press("*", "9", .enter)
    await first.advance(seconds: 60)
    let story = try await Story(Size(100, 20), dashboard: [list], sharing: first.folder)
    await story.press("t")
    #expect(story.lines.count { $0.contains("Ferryflix") } > 3, "\(story.text)")
  }

  @Test func unmatchedComesBackWhileItHasTitles() async throws {
    let first = try await Story(isOffline: true, titles: titles)
    await first.press("4", "[", "q")
    _ = await first.end()
    let second = try await Story(isOffline: true, layout: nil, sharing: first.folder)
    await second.press("4")
    #expect(second.state.lastView.view == .unmatched)
    await second.press("A", "x", "q")
    _ = await second.end()
    let third = try await Story(isOffline: true, layout: nil, sharing: first.folder)
    await third.press("4")
    #expect(third.state.lastView.view == .titles(.unwatched))
  }
}
