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
