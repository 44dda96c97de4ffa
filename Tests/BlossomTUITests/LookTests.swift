import Catalog
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct LookTests {
  private func hero(_ story: Story) -> String { story.lines[2..<8].joined(separator: "\n") }

  @Test func theHeroFollowsTheSelectionOnceItRestsAndUpBringsTheFeaturedTitleBack() async throws {
    let story = try await Story()
    await story.advance(seconds: 5)
    let featured = hero(story)
    #expect(featured.contains("Featured") && featured.contains("Play trailer"))
    for _ in 0..<2 {
      await story.press(.right)
      await story.advance(seconds: 0.3)
      #expect(hero(story) == featured)
    }
    await story.advance(seconds: 0.2)
    #expect(story.lines[2].trimmed == story.selected && !hero(story).contains("Play"))
    await story.press(.down, .down)
    await story.advance(seconds: 0.5)
    #expect(story.lines[2].trimmed == story.selected)
    await story.press(.up, times: 3)
    let selected = try #require(story.selected)
    #expect(hero(story) == featured && featured.contains(selected))
  }

  @Test func aTitleThatWasSeenIsNotFeatured() async throws {
    let first = try await Story()
    await first.press(.up, "w")
    let seen = try #require(first.selected)
    #expect(hero(first).contains(seen))
    let second = try await Story(sharing: first.folder)
    #expect(hero(second).contains("Featured") && !hero(second).contains(seen))
  }

  @Test(arguments: [
    ("The Godfather", ["The", "Godfather"]), ("The Godfather Part II", ["The Godfath…", "Part II"]),
    ("The Lord of the Rings: The Two Towers", ["The Lord of…", "Two Towers"]), ("Heat", ["Heat"]),
    ("Koyaanisqatsi Koyaanisqatsi Koyaanisqatsi", ["Koyaanisqats", "i…"]),
  ])
  func aNameThatIsTooLongKeepsItsEnd(name: String, lines: [String]) { #expect(name.twoLines(of: 12) == lines) }

  @Test func blocksGetFewerAndLargerCards() async throws {
    let sharp = try await Story(Size(120, 40), pictures: .kitty)
    let coarse = try await Story(Size(120, 40), pictures: .blocks)
    #expect([sharp, coarse].map { Row(.movie, $0.state.context).columns } == [6, 5])
  }

  @Test(arguments: [["1"], ["2"], ["3", .enter], [.enter], ["?"], ["A", "d", "4"]] as [[Key]])
  func nothingTouchesTheFooter(keys: [Key]) async throws {
    for size in [Size(80, 24), Size(160, 48)] {
      let story = try await Story(size)
      for key in keys { await story.press(key) }
      #expect(story.lines[size.height - 2].isEmpty)
    }
  }

  @Test(arguments: ["?", "*", ":"] as [Key]) func aPanelLeavesPostersWholeOrNotAtAll(key: Key) async throws {
    let story = try await Story(Size(160, 48), source: .starter, pictures: .blocks)
    await story.press("3", .enter)
    let widths = { Set(story.lines.flatMap { $0.split { $0 != "▒" }.map(\.count) }) }
    let before = widths()
    await story.press(key)
    #expect(before.count == 1 && widths().isSubset(of: before))
  }

  @Test func theFooterDoesNotOfferToSaveWhatIsSaved() async throws {
    let story = try await Story()
    #expect(story.shows("d download"))
    await story.press("d")
    #expect(!story.shows("d download"))
    await story.advance(seconds: 5)
    await story.press("4")
    #expect(story.shows("Harbour") && !story.shows("✓"))
  }

  @Test func inAFieldTheKeyThatRetriesIsEnter() async throws {
    let story = try await Story { $0.answer("/search/movie", with: .status(503)) }
    await story.press("3")
    await story.type("am")
    await story.advance(seconds: 1)
    #expect(story.shows("Press Enter to retry."))
    story.services.removeOverrides()
    await story.press(.enter)
    #expect(story.selected == "Amber Harbour")
  }

  @Test func upcomingShowsAMonthOnALargeScreen() async throws {
    let story = try await Story(Size(160, 48))
    await story.press("2")
    #expect(story.shows("This week") && story.shows("In 3 weeks") && story.shows("in 25 days"))
  }

  @Test(arguments: [Size(80, 24), Size(100, 30), Size(160, 48)])
  func aDashboardFillsItsWidth(size: Size) async throws {
    let story = try await Story(size, source: .starter, pictures: .blocks, dashboard: ["top-movies"])
    #expect(story.lines.contains { $0.hasSuffix("▒") && $0.columns == size.width - 2 })
  }
}
