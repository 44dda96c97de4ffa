import Catalog
import Library
import Media
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct OwnedTests {
  private let videos = [
    "Amber Harbour (2020).mkv", "Amber Street/Amber Street S01E01.mkv", "Amber Street/Amber Street S01E02.mkv",
    "Amber Street/Amber Street S02E01.mkv", "Picnic.mkv",
  ]

  /// It ends on the Owned view.
  private func story(_ size: Size = Size(80, 24)) async throws -> Story {
    let story = try await Story(size)
    for video in videos { try story.folder.write(video, to: "Videos/" + video) }
    await story.type(":folder")
    await story.press(.enter, .enter)
    try await story.wait(until: story.shows("Amber Street") && story.shows("Unmatched 1"))
    return story
  }

  private func leave(_ video: String, at position: Int, in story: Story) async throws {
    let file = try #require(try await story.library.answer(FileQuery(.path(story.folder["Videos/" + video]))))
    let now = story.clock.time.now()
    let point = ResumePoint(position: position, length: 3000, played: position, began: now, ended: now)
    try await story.library.keep(point, forVideo: file.video.key, announcing: true)
  }

  @Test func thePaletteAddsAFolderAndTheAppKeepsUpWithIt() async throws {
    let story = try await story()
    #expect(story.folder.read("config.json").contains(#""folders": ["~/Videos"]"#))
    #expect(story.shows("▶ 2020"))
    #expect(story.savedCount == 0)
    try story.folder.write("new", to: "Videos/Brisk Harbour (2019).mkv")
    await story.advance(seconds: 30)
    try await story.wait(until: story.shows("▶ 2019"))
    await story.press("1")
    await story.send(.resized(Size(120, 40)))
    try await story.wait(until: story.shows("▶ 2020") && story.shows("▶ 2019"))
    #expect(!story.shows("▶ 2018"))
  }

  @Test func theDiaryShowsWhatIsOwned() async throws {
    let story = try await story()
    await story.press("w")
    await story.type(":diary")
    await story.press(.enter)
    try await story.wait(until: story.shows("Amber Harbour 2020") && story.shows("▶"))
  }

  @Test func pPlaysTheFileAndTTheTrailer() async throws {
    let story = try await story()
    await story.press("p")
    #expect(story.host.played.last?.copies.map(\.path) == [story.folder["Videos/" + videos[0]]])
    await story.press("T")
    #expect(story.host.played.last?.item.kind == .video)
    await story.press(.right, "P")
    #expect(story.host.played.last?.copies.map(\.label) == ["S1 E1", "S1 E2"])
  }

  @Test func aMissingNextEpisodeIsNamedAndNotSkipped() async throws {
    let story = try await story(Size(120, 50))
    await story.press(.right, "+", "+", "p")
    #expect(story.shows("You have no file of Amber Street S1 E3"))
    #expect(story.host.played.last?.copies == [])
    await story.press(.enter)
    #expect(story.shows("You have  S1 E1–2, S2 E1"), "\(story.text)")
    #expect(story.shows("Missing   S1 E3, S2 E2–4"))
  }

  @Test func aHalfWatchedFilmLeadsHomeUntilItsPlaceIsForgotten() async throws {
    let story = try await story(Size(120, 40))
    try await leave(videos[0], at: 1200, in: story)
    await story.press("1")
    try await story.wait(until: story.shows("Up Next") && story.shows("▶ 30 min left"))
    #expect(story.shows("╌  30 min left"))
    #expect(story.shows("p resume"))
    await story.press("x")
    #expect(story.shows("Forgot where Amber Harbour was left (20 min in)"))
    await story.press(.down)
    try await story.wait(until: !story.shows("Up Next"))
  }

  @Test func aChangeToTheShelfWakesOnlyWhatReadsIt() async throws {
    var state = try await story().state
    _ = state.update(.files(.changed), at: state.context.now)
    let reads = state.jobs.map { String(describing: type(of: $0)) }.filter { $0.hasPrefix("LibraryRead") }
    #expect(reads.sorted() == ["LibraryRead<ShelfStatusQuery>", "LibraryRead<WindowQuery>"])
  }

  @Test func anUnknownFileIsMatchedFromUnmatchedAndCannotBeSaved() async throws {
    let story = try await story()
    await story.press("]", "d", "w", "x")
    #expect(story.shows("Blossom never deletes your files"))
    #expect(story.shows("in Videos"))
    #expect(try await story.saved().isEmpty)
    await story.press("m")
    #expect(story.shows("Which title is Picnic.mkv?"))
    await story.press("/")
    await story.type("copper street")
    await story.press(.enter, .enter)
    #expect(story.shows("Which episode is Picnic.mkv?"))
    await story.type("s2e3")
    await story.press(.enter)
    #expect(story.shows("Placed Picnic.mkv at Copper Street S2 E3"))
    #expect(!story.shows("u to undo"))
    #expect(try await story.library.answer(WindowQuery(.unmatched)).items.isEmpty)
  }

  @Test func aPlayThatNobodySawIsAskedAboutOnceInARun() async throws {
    let story = try await story()
    let file = try #require(try await story.library.answer(FileQuery(.path(story.folder["Videos/" + videos[0]]))))
    for id in 1...2 { try await story.library.keepPlay(id, ofVideo: file.video.key, began: Story.start, isSeen: false) }
    try await story.wait(until: story.shows("Did you watch Amber Harbour"))
    await story.press(.escape)
    try await story.wait(until: story.shows("Did you watch Amber Harbour"))
    await story.press(.enter)
    #expect(story.shows("Logged Amber Harbour · * to rate · u to undo"))
    await story.advance(seconds: 3600)
    await story.press("*", "9", .enter)
    #expect(try await story.diary() == ["2026-03-10 Amber Harbour ♥9"])
    #expect(try await story.saved()["Amber Harbour"]?.rating == 9)
    #expect(try await story.library.waitingPlays().count == 1)
  }

  @Test func overSSHThePanelSaysWhereTheFileIs() async throws {
    let story = try await story()
    await story.press("p")
    let request = try #require(story.host.played.last)
    await story.hear(.elsewhere(request, reason: "The file is:", place: "den:/films/a.mkv"))
    #expect(story.shows("den:/films/a.mkv"))
    await story.press("y")
    #expect(story.host.copied == ["den:/films/a.mkv"])
  }
}
