import Catalog
import Library
import Platform
import Terminal
import Testing

@testable import BlossomTUI

@MainActor struct ForYouTests {
  /// Has rated Amber Harbour 9, and is on the row after the first two charts.
  private func storyWithTaste(secrets: [Keys.Secret] = Keys.Secret.allCases) async throws -> Story {
    let story = try await Story(Size(100, 50), secrets: secrets)
    #expect(!story.shows("For You") && !story.shows("In Genres You Like"))
    await story.press("*", "9", .enter)
    await story.advance(seconds: 60)
    await story.press(.down, .down)
    return story
  }

  @Test func aLikedTitleBringsARowThatSaysWhy() async throws {
    let story = try await storyWithTaste()
    #expect(story.shows("For You · Amber Summit · Because you loved Amber Harbour") && story.shows("♥ Amber"))
  }

  @Test func aDismissedCardGoesAtOnceAndUndoBringsItBack() async throws {
    let story = try await storyWithTaste()
    await story.press("x")
    #expect(story.selected == "Brisk Summit" && story.shows("1 / 5") && story.savedCount == 1)
    await story.press("u")
    #expect(story.selected == "Brisk Summit" && story.shows("2 / 6"))
  }

  @Test func aSavedCardStaysUntilTheSelectionMoves() async throws {
    let story = try await storyWithTaste()
    await story.press("d")
    #expect(story.selected == "Amber Summit")
    await story.press(.right)
    #expect(story.selected == "Brisk Summit" && story.shows("1 / 5"))
  }

  @Test func withNoKeyTheRowGoesByGenresAndSaysSo() async throws {
    let story = try await storyWithTaste(secrets: [])
    #expect(story.shows("In Genres You Like") && story.shows("Shares a genre with Amber Harbour"))
  }
}
