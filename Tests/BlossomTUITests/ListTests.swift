import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct ListTests {
  /// Has Amber, Brisk and Copper Harbour on Halloween, and shows that list.
  private func storyWithList(config: String = "{}") async throws -> Story {
    let story = try await Story(config: config)
    await story.press("a")
    await story.type("Halloween")
    await story.press(.enter, .right, "a", .enter, .right, "a", .enter, "4", "]")
    return story
  }

  @Test func aTitleGoesToTheBottomAndTheTopAndStaysSelected() async throws {
    let story = try await storyWithList()
    await story.press("}")
    #expect(try await names(on: "Halloween", story) == ["Brisk", "Coppe", "Amber"])
    #expect(story.selected == "Amber Harbour")
    await story.press(.left, "{")
    #expect(try await names(on: "Halloween", story) == ["Coppe", "Brisk", "Amber"])
  }

  @Test func aNoteOnAnEntryShowsAndOutlivesEscape() async throws {
    let story = try await storyWithList()
    await story.press("n")
    await story.type("For a wet")
    await story.press(.escape)
    #expect(story.shows("Not saved"))
    await story.press("n")
    await story.type(" day")
    await story.press(.enter)
    #expect(story.shows("“For a wet day”"), "\(story.text)")
    await story.press("n", .control("e"), .enter)
    let first = try await story.library.answer(WindowQuery(Filter(list: "Halloween"))).items.first
    #expect(first?.listNote == "For a wet day\nMore.")
    await story.press("n", .control("u"), .enter)
    #expect(!story.shows("“"))
    await story.press("q")
    #expect(await story.end() == nil)
    #expect(story.host.warnings == [])
  }

  @Test func aNoteThatWasNeverSavedIsPrintedOnQuitting() async throws {
    let story = try await storyWithList()
    await story.press("n", "W", "e", "t", .control("c"))
    _ = await story.end()
    #expect(story.host.warnings == ["Your note on Amber Harbour in Halloween was not saved:\nWet"])
  }

  @Test func theListsHaveAStripOfTheirOwn() async throws {
    let story = try await storyWithList()
    for name in ["A rather long name", "Another rather long name", "Zoo"] {
      await story.press("a")
      await story.type(name)
      await story.press(.enter)
    }
    #expect(story.lines[2].trimmed == "To Watch   Lists")
    #expect(story.lines[3].trimmed == "A rather long name   Another rather long name   Halloween   Zoo")
    try await story.click("Zoo")
    #expect(story.state.lastView.view == .list("Zoo"))
  }

  @Test func pickingAgainGivesAnotherTitleOfTheSameList() async throws {
    let story = try await storyWithList()
    await story.press("R")
    #expect(story.shows("R pick again"))
    for _ in 0..<8 {
      let before = story.selected
      await story.press("R")
      #expect(story.selected != before)
      #expect(story.state.navigation.place.depth == 1)
    }
  }

  private func names(on list: String, _ story: Story) async throws -> [String] {
    try await story.library.answer(WindowQuery(Filter(list: list))).items.map { String($0.item.name.prefix(5)) }
  }

  @Test func aTitleGoesOnAnyNumberOfListsAndComesOffAgain() async throws {
    let story = try await Story()
    await story.press("a")
    for name in ["Sea stories", "Été"] {
      await story.type(name)
      await story.press(.tab)
    }
    #expect(story.shows("✓ Été") && story.shows("✓ Sea stories"))
    await story.type("ete")
    await story.press(.enter, .enter)
    #expect(story.shows("Lists     Sea stories"))
    #expect(try await story.saved()["Amber Harbour"]?.lists == ["Sea stories"])
  }

  @Test func theSelectionGoesWithATitleThatIsMoved() async throws {
    let story = try await storyWithList()
    story.sendAtOnce([.input(.key(">")), .input(.key(">"))])
    await story.settle()
    #expect(try await names(on: "Halloween", story) == ["Brisk", "Coppe", "Amber"])
    #expect(story.selected == "Amber Harbour" && story.shows("3 / 3"))
    await story.press("s", "<")
    #expect(story.shows("To move titles"))
  }

  @Test func titlesMoveForSomeoneWhoHasChosenServices() async throws {
    let story = try await storyWithList(config: #"{"services": ["ferryflix"]}"#)
    await story.press(">")
    #expect(try await names(on: "Halloween", story) == ["Brisk", "Amber", "Coppe"])
  }

  @Test func inAListTheDeleteKeyOnlyTakesOff() async throws {
    let story = try await storyWithList()
    await story.press("x", "x")
    #expect(try await names(on: "Halloween", story) == ["Brisk", "Coppe"] && story.savedCount == 3)
  }

  @Test func aListsRowOnHomeFollowsItsRenaming() async throws {
    let story = try await storyWithList(config: #"{"rows": ["trending-movies", "list:Halloween"]}"#)
    try await story.library.apply(.list("Halloween", .rename(to: "Autumn")))
    await story.press("1", .down)
    try await story.wait(until: story.shows("Autumn"))
    #expect(story.shows("1 / 3"))
  }

  @Test func theViewFollowsARenamingAndItsUndo() async throws {
    let story = try await storyWithList()
    await story.press("L", .enter)
    await story.type("Autumn")
    await story.press(.enter)
    #expect((story.state.screen as? DownloadsScreen)?.view == .list("Autumn") && story.shows("1 / 3"))
    await story.press("u")
    #expect((story.state.screen as? DownloadsScreen)?.view == .list("Halloween"))
  }

  @Test func deletingAListDeletesNoTitle() async throws {
    let story = try await storyWithList()
    await story.press("L", .down, .enter)
    #expect(
      story.savedCount == 3 && story.shows("To Watch · A to Z") && story.state.context.library.status?.lists == [])
    await story.press("u")
    #expect(try await names(on: "Halloween", story).count == 3)
  }

  @Test func aListShowsAsARowAndInADashboard() async throws {
    let folder = try await storyWithList().folder
    let rows = #"{"rows": [{"list": "halloween", "title": "Frights"}, "list:Nope"]}"#
    let home = try await Story(Size(160, 48), config: rows, sharing: folder)
    #expect(home.shows("Frights") && home.shows("1 / 3") && home.shows("There is no list called “Nope”"))
    let dashboard = try await Story(Size(40, 10), dashboard: ["list:Halloween"], sharing: folder)
    #expect(dashboard.shows("Halloween") && dashboard.shows("Copper Harbour"))
  }

  @Test func aKeyThatTheUserHasTakenStaysTheirs() async throws {
    let story = try await Story(config: #"{"bindings": {"download": "a"}}"#)
    await story.press("a")
    #expect(story.savedCount == 1 && story.state.context.overlay == nil)
  }
}
