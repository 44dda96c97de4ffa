import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

/// The keys that could take more than the user meant.
@MainActor struct SafeKeyTests {
  private func go(to view: String, in story: Story) async {
    await story.press(":")
    await story.type(view)
    await story.press(.enter)
  }

  /// Has Amber Harbour on Heists, and Brisk Harbour only saved. It shows To Watch.
  private func storyWithTwoFilms() async throws -> Story {
    let story = try await Story(Size(120, 30))
    await story.press("a")
    await story.type("Heists")
    await story.press(.enter, .right, "d", "4")
    return story
  }

  private func storyWithStartedShow() async throws -> Story {
    let story = try await Story(Size(120, 30), config: #"{"rows": ["trending-tv"]}"#)
    await story.press("+")
    return story
  }

  private func toWatch(_ story: Story) async throws -> [String] {
    try await story.library.answer(WindowQuery(.toWatch)).items.map(\.item.name)
  }

  @Test(arguments: [["w"], [" ", "w"], ["t", "w"]] as [[Key]])
  func inEverythingAStartedShowMovesOnByOneEpisode(keys: [Key]) async throws {
    let story = try await storyWithStartedShow()
    await go(to: "everything", in: story)
    for key in keys { await story.press(key) }
    #expect(try await story.diary() == ["2026-03-10 Amber Street S1 E1–2"])
  }

  @Test func aRatingStraightAfterwardsGoesOnThatEpisode() async throws {
    let story = try await storyWithStartedShow()
    await go(to: "everything", in: story)
    await story.press("w", "e", .down, "8", .enter)
    #expect(try await story.diary() == ["2026-03-10 Amber Street S1 E1–2 ♥8"])
  }

  @Test func inToWatchTheFooterSaysWhatTheDeleteKeyWillDo() async throws {
    let story = try await storyWithTwoFilms()
    #expect(story.shows("x take off"))
    await story.press("x")
    #expect(story.shows("Took Amber Harbour off To Watch"))
    #expect(story.shows("x delete"))
    await story.press("x")
    #expect(try await story.saved().mapValues(\.lists) == ["Amber Harbour": ["Heists"]])
  }

  @Test func markedTitlesAreTakenOffAndCanBePutBack() async throws {
    let story = try await storyWithTwoFilms()
    await story.press("A", "x")
    #expect(try await toWatch(story) == [])
    await go(to: "everything", in: story)
    #expect(story.shows("d put on To Watch"))
    await story.press("d")
    #expect(try await toWatch(story) == ["Amber Harbour"])
  }

  @Test func markingAllReachesTitlesThatWereNeverRead() async throws {
    let story = try await storyWithTwoFilms()
    let more = (1...150).map { Addition(Item(id: ItemID(.tmdb, .movie, "\($0)"), name: "Zinc \($0)", year: 2000)) }
    try await story.library.apply(.add(more, list: nil))
    await story.press("r", "A")
    #expect(story.shows("152 marked"))
    await story.press(.end, " ")
    #expect(story.shows("151 marked"))
    await story.press("w")
    #expect(try await toWatch(story).count == 1)
  }

  @Test func aPageOpenedFromToWatchOnlyTakesOff() async throws {
    let story = try await storyWithTwoFilms()
    await story.press(.enter, "x")
    #expect(try await toWatch(story) == ["Brisk Harbour"])
    #expect(try await story.saved()["Amber Harbour"]?.lists == ["Heists"])
  }

  @Test func aPageOpenedFromAListOnlyTakesOffThatList() async throws {
    let story = try await storyWithTwoFilms()
    await go(to: "heists", in: story)
    await story.press(.enter, "x")
    #expect(try await story.saved()["Amber Harbour"]?.lists == [])
  }

  @Test func aPageOpenedFromTheDiaryDeletesNothing() async throws {
    let story = try await storyWithTwoFilms()
    await story.press("w")
    await go(to: "diary", in: story)
    await story.press(.enter, "x")
    #expect(story.shows("select it in the Everything view"))
    #expect(try await story.diary() == ["2026-03-10 Amber Harbour"])
  }

  @Test func aSimilarTitleIsNotDeletedFromAnothersPage() async throws {
    let story = try await storyWithTwoFilms()
    await go(to: "everything", in: story)
    await story.press(.enter)
    await story.press(.down, times: 30)
    let similar = try #require(story.selected)
    try #require(similar != "Amber Harbour")
    await story.press("d", "x")
    #expect(try await story.saved()[similar] != nil)
  }

  @Test func theCardOfAFilmThatWasJustWatchedKeepsItsViewing() async throws {
    let story = try await storyWithTwoFilms()
    await story.press("w", "x")
    #expect(try await story.diary() == ["2026-03-10 Amber Harbour"])
  }

  @Test func inShowsTheFooterSaysThatTheWholeShowWouldGo() async throws {
    let story = try await storyWithStartedShow()
    await go(to: "shows", in: story)
    #expect(story.shows("x delete show"))
  }
}
