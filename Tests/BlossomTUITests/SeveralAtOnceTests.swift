import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct SeveralAtOnceTests {
  /// Downloads, with `Film 100x` and those after it.
  private func downloads(_ count: Int = 5, size: Size = Size(80, 24), also more: [String] = []) async throws -> Story {
    let story = try await Story(size, isOffline: true, titles: (100..<100 + count).map { "Film \($0)x" } + more)
    await story.press("4")
    return story
  }

  private func watched(_ story: Story) async throws -> [String] {
    try await story.saved().filter(\.value.isWatched).keys.sorted()
  }

  @Test func marksShowWithoutColourAndEscClearsThem() async throws {
    let story = try await Story()
    await story.press(" ", .right, " ", .right, " ", " ")
    #expect(story.shows("◆ Amber") && story.shows("◆ Brisk") && !story.shows("◆ Copper") && story.shows("2 marked"))
    await story.press(.escape)
    #expect(!story.shows("◆"))
  }

  @Test(arguments: [["w"], ["*", "8", .enter], ["a", "z", .enter], ["x"]] as [[Key]])
  func oneKeyChangesAllAndOneUndoTakesItBack(keys: [Key]) async throws {
    let story = try await downloads()
    let before = try await story.saved()
    await story.press(" ", .right, " ", .right)
    for key in keys { await story.press(key) }
    let after = try await story.saved()
    #expect(before.keys.filter { before[$0] != after[$0] }.sorted() == ["Film 100x", "Film 101x"])
    #expect(!story.shows("◆"))
    await story.press("u")
    #expect(try await story.saved() == before)
  }

  @Test func downloadingFromSeveralRowsIsOneChange() async throws {
    let story = try await Story(config: #"{"rows": ["trending-movies", "trending-tv"]}"#)
    await story.press(" ", .down, " ", "d")
    #expect(try await story.saved().keys.sorted() == ["Amber Harbour", "Amber Street"])
    await story.press("u")
    #expect(story.savedCount == 0)
  }

  @Test func markingAllReachesWhatTheFilterFindsBeyondTheWindow() async throws {
    let story = try await downloads(300, also: ["Heat (1995)"])
    await story.press("/")
    await story.type("film")
    await story.press(.enter, "A")
    #expect(story.shows("300 marked"))
    await story.press(" ", "A")
    #expect(story.shows("300 marked"))
    await story.press("A")
    #expect(!story.shows("marked"))
    await story.press("A", "x")
    #expect(try await Array(story.saved().keys) == ["Heat"])
  }

  @Test func fortyTitlesMoveToAnotherListInEightKeysTypedAhead() async throws {
    let story = try await downloads(40)
    story.sendAtOnce((["A", "a", "p", .enter] as [Key]).map { .input(.key($0)) })
    await story.settle()
    await story.press("]", "A", "a", "z", .enter, "A", "x")
    let lists = try #require(story.state.context.library.status?.lists)
    #expect(lists.map { "\($0.name) \($0.count)" } == ["p 0", "z 40"] && story.savedCount == 40)
  }

  @Test func anEndlessListMarksWhatHasLoadedAndSaysSo() async throws {
    let story = try await Story()
    await story.press("A")
    #expect(story.shows("20 marked") && story.shows("Marked the 20 that have loaded"))
  }

  @Test(arguments: [["v"], ["v", "v", "v"], ["/", "1", .enter]] as [[Key]])
  func anotherViewOrFilterClearsTheMarks(keys: [Key]) async throws {
    let story = try await downloads()
    await story.press("A")
    for key in keys { await story.press(key) }
    #expect(story.state.marked == nil && story.shows("Cleared 5 marks"))
  }

  @Test func sortingKeepsThem() async throws {
    let story = try await downloads()
    await story.press(" ", "s")
    #expect(story.shows("◆ Film 100x") && story.shows("1 marked"))
  }

  @Test func onAPageKeysActOnThatTitleAndTheMarksWait() async throws {
    let story = try await downloads()
    await story.press(" ", .right, " ", .enter)
    #expect(!story.shows("marked"))
    await story.press("w")
    #expect(try await watched(story) == ["Film 101x"])
    // That one has left To Watch, so it is no longer among the marked.
    await story.press(.escape)
    #expect(story.shows("1 marked") && story.shows("◆ Film 100x"))
  }

  @Test func eachTabHasItsOwnMarks() async throws {
    let story = try await Story(titles: (100..<105).map { "Film \($0)x" })
    await story.press("4", "A", "1")
    #expect(!story.shows("marked"))
    await story.press("w")
    #expect(try await watched(story) == ["Amber Harbour"])
    await story.press("4")
    #expect(story.shows("5 marked"))
  }

  @Test func theHerosButtonsAreForTheHero() async throws {
    let story = try await Story(Size(100, 40))
    await story.press(" ", .right, " ", .up)
    #expect(!story.shows("marked"))
    await story.press("d")
    #expect(story.savedCount == 1)
  }

  @Test func aTitleThatAnotherProgramDeletesIsNoLongerMarked() async throws {
    let story = try await downloads()
    await story.press("A")
    try await story.library.apply(.remove([try #require(story.state.screen.pick).item]))
    try await story.wait(until: story.shows("4 marked"))
    await story.press("w")
    #expect(try await watched(story).count == 4 && story.savedCount == 4)
  }

  @Test func inUpNextWatchedMarksEachShowsNextEpisode() async throws {
    let story = try await Story(config: #"{"rows": ["trending-tv", "up-next"]}"#)
    await story.press("+", .right, "+", .down, "A", "w")
    #expect(story.shows("Marked 2 episodes watched"))
    #expect(try await story.saved().values.map(\.show?.watched) == [2, 2])
    await story.press("u")
    #expect(try await story.saved().values.map(\.show?.watched) == [1, 1])
  }

  @Test(arguments: [["2"], ["3", .down], ["A", "d", "2", "v"]] as [[Key]])
  func otherListsShowTheirMarksToo(keys: [Key]) async throws {
    let story = try await Story(Size(100, 30), config: #"{"rows": ["upcoming"]}"#)
    for key in keys { await story.press(key) }
    await story.press(" ")
    #expect(story.shows("◆ " + (try #require(story.selected)).prefix(5)) && story.shows("1 marked"))
  }

  @Test func theCountShowsWhereThereIsNoFooter() async throws {
    let low = try await downloads(size: Size(40, 5))
    await low.press("A")
    let dashboard = try await Story(Size(40, 10), dashboard: ["top-movies"])
    await dashboard.press(.down, " ")
    #expect(low.shows("5 marked") && dashboard.shows("1 marked"))
  }
}
