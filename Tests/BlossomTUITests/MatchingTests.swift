import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct MatchingTests {
  /// No title has either name, though several have the first word of each.
  private func unmatchedView(isOffline: Bool = false) async throws -> Story {
    let story = try await Story(isOffline: isOffline, titles: ["Amber (2020)", "Brisk (2019)"])
    await story.press("4", "w", "*", "8", .enter, "[")
    return story
  }

  @Test func enterRelinksATitleWithItsHistoryAndMovesToTheNext() async throws {
    let story = try await unmatchedView()
    #expect(story.shows("Unmatched 2") && story.shows("m match"))
    await story.press("m")
    for part in ["Which title is Amber (2020)?", "2020 Film", "Copper Player", "100000 votes", "2 to check"] {
      #expect(story.shows(part), "\(part) in:\n\(story.text)")
    }
    await story.press(.enter)
    #expect(story.shows("Which title is Brisk (2019)?") && story.shows("1 to check"))
    await story.press("/")
    await story.type("brisk street")
    await story.press(.enter, .enter)
    let saved = try await story.saved()
    #expect(!story.hasOpenPage && saved.keys.sorted() == ["Amber Harbour", "Brisk Street"])
    #expect(saved["Amber Harbour"]?.rating == 8 && saved["Amber Harbour"]?.isWatched == true)
    await story.press("u")
    #expect(story.shows("Unmatched 1"))
  }

  @Test func aSecondEnterChoosesNothingThatWasNotShown() async throws {
    let story = try await unmatchedView()
    await story.press("m")
    story.sendAtOnce([.input(.key(.enter)), .input(.key(.enter))])
    await story.settle()
    #expect(try await story.saved().keys.sorted() == ["Amber Harbour", "Brisk"])
  }

  @Test func aRefusedChoiceStaysOnItsTitle() async throws {
    let story = try await Story()
    await story.press(.down, "+", "m", "/")
    await story.type("amber harbour")
    await story.press(.enter, .enter)
    #expect(story.shows("is a film") && story.shows("Which title is Amber Street"), "\(story.text)")
  }

  @Test func aLinkNamesTheTitleOutright() async throws {
    let story = try await unmatchedView()
    await story.press("m", "]")
    await story.send(.input(.paste("https://www.themoviedb.org/movie/200003")))
    await story.press(.enter, .enter)
    #expect(try await story.saved().keys.sorted() == ["Amber", "Distant Summit"])
  }

  @Test func offlineItSaysWhyThereIsNothingToChoose() async throws {
    let story = try await unmatchedView(isOffline: true)
    await story.press("m", .enter)
    #expect(story.shows("needs a live service") && story.hasOpenPage)
  }

  @Test func savingTheRightFilmOffersToLinkTheImportedOne() async throws {
    let story = try await Story(titles: ["Amber Harbour (2019)"]) { $0.fail("/search") }
    await story.press("d")
    #expect(story.shows("m links it to your imported") && story.savedCount == 2, "\(story.text)")
    await story.press("m", .enter)
    #expect(story.savedCount == 1 && story.state.context.library.status?.inDoubt == 0)
  }
}
