import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct UndoTests {
  @Test(arguments: ["1", "2", "3", "page", "dashboard"])
  func undoesAndRedoesOnEveryScreen(screen: String) async throws {
    let story = try await Story(dashboard: screen == "dashboard" ? ["trending-movies"] : nil)
    switch screen {
    case "page": await story.press(.enter)
    case "dashboard": await story.press(.right)
    default: await story.press(.character(Character(screen)), .down)
    }
    let name = try #require(story.selected)
    await story.press("d")
    #expect(story.shows("Saved \(name) · u to undo"))
    await story.press("u")
    #expect(story.shows("Undone: Saved \(name) · U to redo") && story.savedCount == 0)
    await story.press("U")
    #expect(story.shows("Redone: Saved \(name) · u to undo") && story.savedCount == 1)
  }

  @Test func saysWhenThereIsNothingToUndoOrRedo() async throws {
    let story = try await Story()
    await story.press("u")
    #expect(story.state.context.notice?.text == "Nothing to undo")
    await story.press("U")
    #expect(story.state.context.notice?.text == "Nothing to redo")
  }

  @Test func sixtyDeletesComeBackEachOnItsOwnCard() async throws {
    let story = try await Story(isOffline: true, titles: (100..<200).map { "Film \($0)x" })
    await story.press("4")
    await story.press("x", times: 60)
    await story.press("G", "u")
    #expect(story.selected == "Film 159x" && story.shows(" 1 / 41"))
    await story.press("u", times: 59)
    #expect(story.selected == "Film 100x" && story.shows(" 1 / 100"))
  }

  @Test func aWatchedCardThatLeftComesBackSelected() async throws {
    let story = try await Story(isOffline: true, titles: (100..<200).map { "Film \($0)x" })
    await story.press("4", "w", "G", "*", "7", .enter, "u")
    #expect(story.selected == "Film 199x" && !story.shows("♥7"))
    await story.press("u")
    #expect(story.selected == "Film 100x" && story.shows(" 1 / 100"))
  }

  @Test func undoesWhatAnotherProcessDid() async throws {
    let story = try await Story(isOffline: true)
    try await story.importElsewhere(["Heat (1995)", "Ran (1985)"])
    try await story.wait(until: story.savedCount == 2)
    await story.press("u")
    #expect(story.savedCount == 0 && story.shows("Undone: "))
  }

  @Test func asksBeforeItReachesALargeChangeOfAnotherRun() async throws {
    let story = try await Story(isOffline: true, titles: (100..<130).map { "Film \($0)x" })
    await story.press("4", "x")
    await story.press("u", times: 3)
    #expect(story.shows("Undo it?"))
    #expect(story.shows("30 titles"))
    await story.press(.escape)
    #expect(story.savedCount == 30)
    await story.press("u", .enter)
    #expect(story.savedCount == 0)
    await story.press("U")
    #expect(story.savedCount == 30)
  }

  @Test func theChangesPageUndoesAndRedoesOneChangeByItself() async throws {
    let story = try await Story(isOffline: true, titles: ["Heat (1995)", "Ran (1985)", "Up (2009)"])
    let before = try await story.saved().keys.sorted()
    await story.press("4")
    let first = try #require(story.selected)
    await story.press("x", "x", ":")
    await story.type("changes")
    await story.press(.enter, .down)
    #expect(story.shows("undo this change"))
    await story.press(.enter)
    #expect(story.lines.contains { $0.contains("2  Deleted \(first)") && $0.contains("undone") })
    #expect(try await story.saved().keys.contains(first))
    #expect(story.savedCount == before.count - 1)
    await story.press(.enter)
    #expect(story.savedCount == before.count - 2)
  }

  @Test func changesAreBackedUpOnceTheyHaveSettled() async throws {
    let story = try await Story(isOffline: true, titles: ["Heat (1995)", "Ran (1985)", "Up (2009)"])
    await story.press("4", "x", "x")
    #expect(await story.library.restorePoints().map(\.counts?.items) == [3])
    await story.advance(seconds: 30)
    #expect(await story.library.restorePoints().map(\.counts?.items) == [1, 3])
  }

  @Test func aKeyThatTheUserHasBoundStaysTheirs() async throws {
    let story = try await Story(config: #"{"bindings": {"download": "U"}}"#)
    let name = try #require(story.selected)
    await story.press("U", "u")
    #expect(story.state.context.notice?.text == "Undone: Saved \(name)")
    await story.press("U")
    #expect(story.state.context.notice?.text == "Saved \(name) · u to undo")
  }

  @Test func aLongSentenceIsShownWhole() async throws {
    let story = try await Story(Size(40, 20), isOffline: true, titles: ["The Remarkably Long Name of a Film (1995)"])
    await story.press("4", "x")
    #expect(story.shows("Deleted The Remarkably") && story.shows("u to undo"))
  }
}
