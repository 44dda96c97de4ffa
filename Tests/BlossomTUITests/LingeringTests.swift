import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

/// No change may put another title under the user's hand.
@MainActor struct LingeringTests {
  enum Place: CaseIterable { case tab, row, dashboard }

  /// Starts with Heat selected, between Alien and Ran.
  private func story(in place: Place) async throws -> Story {
    let story = try await Story(
      Size(100, 30), config: #"{"rows": ["downloads", "top-tv"]}"#, source: .starter, isOffline: true,
      dashboard: place == .dashboard ? ["downloads"] : nil,
      titles: ["Alien (1979)", "Heat (1995)", "Ran (1985)", "Zodiac (2007)"])
    if place == .tab { await story.press("4") }
    if place == .dashboard { await story.press(.right) }
    await story.press(.right)
    try #require(story.selected == "Heat")
    return story
  }

  /// A card's caption, which the hero and the notices are not.
  private func showsHeat(_ story: Story) -> Bool {
    story.lines.contains { $0.contains("Alien") && $0.contains("Heat") }
  }

  @Test(arguments: Place.allCases)
  func watchedThenRateRatesTheSameFilm(place: Place) async throws {
    let story = try await story(in: place)
    await story.press("w", "*", "8", .enter)
    #expect(try await story.saved().compactMapValues(\.rating) == ["Heat": 8])
    #expect(story.selected == "Heat" && showsHeat(story) && story.shows("♥8 ●"))
    await story.press(.right)
    #expect(story.selected == "Ran" && !showsHeat(story))
  }

  @Test(arguments: ["w", "*", "d"] as [Key])
  func aKeyRightAfterADeleteDoesNotSaveTheTitleAnew(key: Key) async throws {
    let story = try await story(in: .tab)
    story.sendAtOnce([.input(.key("x")), .input(.key(key))])
    await story.settle()
    #expect(try await story.saved().keys.sorted() == ["Alien", "Ran", "Zodiac"] && story.state.context.overlay == nil)
    await story.press("u", "w")
    #expect(try await story.saved()["Heat"]?.isWatched == true)
  }

  @Test(arguments: Place.allCases)
  func theCardOutlastsAVisitToItsPage(place: Place) async throws {
    let story = try await story(in: place)
    await story.press(.enter, "w", place == .dashboard ? "q" : .escape)
    #expect(story.selected == "Heat" && story.shows("●"))
    await story.press(.enter, place == .dashboard ? "q" : .escape)
    #expect(story.selected == "Heat" && !story.hasOpenPage)
    await story.press(.left)
    #expect(story.selected == "Alien" && !showsHeat(story))
  }

  @Test(arguments: Place.allCases)
  func aCardThatAnotherProcessDeletesStays(place: Place) async throws {
    let story = try await story(in: place)
    let heat = try #require(story.state.screen.pick?.item)
    _ = try await story.library.apply(.remove([heat]))
    try await story.wait(until: story.savedCount == 3)
    #expect(story.selected == "Heat" && story.state.context.library.marks[heat.id] == nil)
    await story.press(.right)
    #expect(story.selected == "Ran" && !showsHeat(story))
  }

  @Test func aDashboardThatNobodyTouchesKeepsNoCard() async throws {
    let story = try await Story(isOffline: true, dashboard: ["downloads"], titles: ["Alien (1979)", "Heat (1995)"])
    let first = try #require(try await story.library.answer(WindowQuery(Filter())).items.first?.item)
    #expect(story.shows("Alien"))
    _ = try await story.library.apply(.toggleWatched([first]))
    try await story.wait(until: !story.shows("Alien"))
  }

  @Test func theUsersOwnDeleteRemovesTheCardAtOnce() async throws {
    let story = try await story(in: .tab)
    await story.press("x")
    #expect(story.selected == "Ran" && story.shows("2 / 3"))
    await story.press("w", "x")
    #expect(story.selected == "Zodiac" && story.shows("2 / 2"))
    await story.press(.enter, "x")
    #expect(story.selected == "Alien" && !story.hasOpenPage && story.shows("1 / 1"))
  }

  @Test func watchedTwiceLeavesTheListAsItWas() async throws {
    let story = try await story(in: .tab)
    await story.press("w", "w", .right)
    #expect(story.selected == "Ran" && story.shows("3 / 4"))
  }

  @Test func aMoveBeforeTheChangeIsReadKeepsItsOwnFilm() async throws {
    let story = try await story(in: .tab)
    story.sendAtOnce([.input(.key("w")), .input(.key(.right))])
    await story.settle()
    #expect(story.selected == "Ran" && story.shows("2 / 3"))
  }

  @Test func comingBackToTheTabShowsTheListAsItIs() async throws {
    let story = try await story(in: .tab)
    await story.press("w", "1", "4")
    #expect(story.selected == "Ran" && story.shows("2 / 3"))
  }

  @Test func aRatingThatResortsKeepsTheFilmSelected() async throws {
    let story = try await Story(isOffline: true, titles: (1000..<1300).map { "Film \($0)x" })
    await story.press("4", "s", "s", "s", "G", "*", "9", .enter)
    #expect(story.shows("Best rated") && story.selected == "Film 1299x" && story.shows(" 1 / 300"))
  }
}
