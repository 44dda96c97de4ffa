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
    await story.press(.up)
    let featured = hero(story)
    #expect(featured.contains("Featured") && featured.contains("Play trailer"))
    await story.press(.down)
    let first = hero(story)
    for _ in 0..<2 {
      await story.press(.right)
      await story.advance(seconds: 0.3)
      #expect(hero(story) == first)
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
    await second.press(.up)
    #expect(hero(second).contains("Featured") && !hero(second).contains(seen))
  }

  @Test func theHeroNamesTheTitleThatTheKeysActOn() async throws {
    let story = try await Story()
    for key: Key in [.control("l"), .up, .down, .down] {
      await story.press(key)
      await story.advance(seconds: 1)
      #expect(story.lines[2].contains(try #require(story.selected)), "\(story.text)")
      #expect(story.shows("[ ↓ Download ]") == (key == .up))
    }
  }

  @Test func aFilmAShowAndAShowUnderWayDifferInAGrid() async throws {
    let story = try await Story(Size(120, 40))
    await story.press("d", .down, "+", .right, "d", "4", "v", "v")
    let names = try #require(story.lines.firstIndex { $0.contains("Amber Harbour") && $0.contains("Amber Street") })
    for facts in ["2020 ★8.9", "TV 2019", "S1 E2"] { #expect(story.lines[names + 1].contains(facts), "\(story.text)") }
    #expect(story.lines[names + 2].contains("━╌"))
  }

  @Test(arguments: [false, true]) func anUnseenEpisodesSynopsisWaitsForAKey(showsSpoilers: Bool) async throws {
    let story = try await Story(
      Size(120, 40), config: #"{"rows": ["up-next", "trending-tv"], "spoilers": \#(showsSpoilers)}"#)
    await story.press("+", .enter)
    #expect(story.text.ranges(of: "1 of 7").count == 1)
    #expect(story.shows("What happens in episode 2") == showsSpoilers, "\(story.text)")
    await story.press("V")
    #expect(story.shows("What happens in episode 2"))
    await story.press(.down)
    #expect(story.shows("What happens in episode 3") == showsSpoilers)
    await story.press(.up, .up)
    #expect(story.shows("What happens in episode 1"))
  }

  @Test func blocksGetFewerAndLargerCards() async throws {
    let sharp = try await Story(Size(120, 40), pictures: .kitty)
    let coarse = try await Story(Size(120, 40), pictures: .blocks)
    #expect([sharp, coarse].map { Row(.movie, $0.state.context).columns } == [6, 5])
  }

  @Test(arguments: [["1"], ["2"], ["3", .enter], [.enter], ["?"], ["A", "d", "4"]] as [[Key]])
  func nothingTouchesTheFooter(keys: [Key]) async throws {
    for size in [Size(80, 24), Size(160, 48)] {
      let story = try await Story(size, titles: ["Heat"])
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
