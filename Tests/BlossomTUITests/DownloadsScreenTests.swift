import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct DownloadsScreenTests {
  private func story(with names: [String]) async throws -> Story {
    let story = try await Story(source: .starter, isOffline: true, titles: names)
    await story.press("4")
    return story
  }

  @Test func savesAndDeletesOnlyInDownloads() async throws {
    let story = try await Story()
    let name = try #require(story.selected)
    await story.press("d")
    #expect(story.shows("Saved \(name)") && story.shows("✓"))
    await story.press("d", "x")
    #expect(story.savedCount == 1 && story.shows("Delete it in Downloads"))
    await story.press("4", "x")
    #expect(story.shows("No Downloads"))
  }

  @Test func aSaveThatFailsSaysWhyAndNeverSaysSaved() async throws {
    let folder = try ScratchFolder()
    try folder.write(String(repeating: "not a database ", count: 500), to: "downloads.sqlite")
    let story = try await Story(sharing: folder)
    await story.press("d")
    #expect(story.state.context.notice?.isProblem == true && story.shows("damaged") && !story.shows("Saved"))
  }

  @Test func allFiveKindsSave() async throws {
    let story = try await Story(config: #"{"playlists": ["\#(FakeServices.playlist)"]}"#)
    await story.press("d", .down, "d", .down, .down, .down, "d", .down, "d", .down, "d")
    let saved = try await story.library.answer(WindowQuery(Filter()))
    #expect(Set(saved.items.map(\.item.kind)) == Set(Kind.saveable))
  }

  @Test func watchedAndRatedShowInEveryTabAndLeaveTheWatchlist() async throws {
    let story = try await Story()
    await story.press("w", "*", "8", .enter)
    await story.advance(seconds: 3)
    #expect(story.shows("♥8 ●✓"))
    await story.press("4")
    #expect(story.shows("Nothing is left in To Watch"))
    await story.press("v", .enter)
    #expect(story.shows("Watched   10 Mar 2026"))
    await story.press(.end)
    #expect(story.shows("You rated 8/10"))
  }

  @Test func filtersAsYouTypeIgnoringAccents() async throws {
    let story = try await story(with: ["Zodiac (2007)", "Amélie (2001)", "Heat (1995)"])
    await story.press("/")
    await story.type("AMEL")
    #expect(story.selected == "Amélie" && story.shows("1 / 1"))
    await story.press(.enter, .escape, "s", "s")
    #expect(story.selected == "Zodiac" && story.shows("Newest first"))
  }

  @Test func aLongListIsReadOnlyAroundTheSelection() async throws {
    let story = try await story(with: (1000..<2500).map { "Film \($0)x" })
    await story.press("G")
    #expect(story.selected == "Film 2499x" && story.shows("1500 / 1500"))
    #expect(try #require((story.state.screen as? DownloadsScreen)?.list.window).items.count <= 200)
    await story.press("R")
    #expect(story.hasOpenPage && story.selected != "Film 2499x")
  }

  @Test func theMenuNarrowsAndResets() async throws {
    let story = try await story(with: ["Heat (1995)", "Zodiac (2007)"])
    await story.press("f", .down, .down, .down, .right, .right)
    #expect(story.shows("Newest first") && story.selected == "Zodiac")
    await story.press("x", .enter)
    #expect(story.shows("A to Z") && story.selected == "Heat" && story.savedCount == 2)
  }

  @Test func aRowOfDownloadsReachesItsLastTitle() async throws {
    let titles = (1000..<1300).map { "Film \($0)x" }
    let story = try await Story(config: #"{"rows": ["downloads"]}"#, isOffline: true, titles: titles)
    await story.press(.right, times: 40)
    #expect(story.selected == "Film 1040x")
    await story.press("G")
    #expect(story.selected == "Film 1299x" && story.shows("300 / 300"))
  }

  @Test func aRandomPickOpensWithoutAnotherEvent() async throws {
    let story = try await story(with: ["Heat (1995)", "Zodiac (2007)"])
    story.sendAtOnce([.input(.key("R"))])
    #expect(story.hasOpenPage)
  }

  @Test func aChangeElsewhereKeepsTheSelection() async throws {
    let story = try await story(with: ["Heat (1995)", "Zodiac (2007)"])
    await story.press(.right)
    try await story.importElsewhere(["Alien (1979)"])
    try await story.wait(until: story.savedCount == 3)
    #expect(story.selected == "Zodiac" && story.shows("3 / 3"))
  }

  @Test func aSavedTitleOpensWholeWithNoNetwork() async throws {
    let first = try await Story()
    await first.press(.enter, "d")
    try FileManager.default.removeItem(atPath: first.folder["cache"])
    let story = try await Story(Size(160, 48), sharing: first.folder) { $0.fail() }
    await story.press("4", .enter)
    #expect(story.shows("Mind the gap.") && story.shows("Amber Player") && !story.shows("Can't reach"))
  }
}
