import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct PaletteTests {
  private func found(_ typed: String, in story: Story) async throws -> [String] {
    await story.press(":")
    await story.type(typed)
    return try #require(story.state.context.overlay as? PaletteOverlay).found.map(\.label)
  }

  private func line(with label: String, in story: Story) throws -> String {
    let line = try #require(story.lines.first { $0.contains("│  " + label) })
    return String(try #require(line.split(separator: "│").first { $0.contains(label) })).singleLine
  }

  @Test(arguments: [
    ("rate", "Rate"), ("UPC", "Upcoming"), ("add list", "Add to a list"), ("mrkw", "Mark watched"),
    ("addToList", "Add to a list"), ("download", "Download"), ("downloads", "Downloads"),
  ])
  func theBestFitComesFirst(typed: String, label: String) async throws {
    #expect(try await found(typed, in: Story()).first == label)
  }

  @Test func itShowsTheKeyAndRunsTheAction() async throws {
    let story = try await Story()
    _ = try await found("mark wat", in: story)
    #expect(try line(with: "Mark watched", in: story) == "Mark watched Watching w")
    await story.press(.enter)
    #expect(try await story.saved()["Amber Harbour"]?.isWatched == true && story.state.context.overlay == nil)
  }

  @Test func itOffersOnlyWhatApplies() async throws {
    let story = try await Story()
    let onAFilm = try await found("", in: story)
    #expect(!onAFilm.contains("Mark next episode") && !onAFilm.contains("Sort Downloads"))
    await story.press(.escape, .down)
    #expect(try await found("", in: story).contains("Mark next episode"))
  }

  @Test func anActionWhoseKeyWasTakenHasNoneAndStillRuns() async throws {
    let story = try await Story(config: #"{"commands": {"Mine": {"run": ["true"], "key": "a"}}}"#)
    _ = try await found("", in: story)
    #expect(try line(with: "Mine", in: story) == "Mine Your Commands a")
    await story.type("add to")
    #expect(try line(with: "Add to a list", in: story) == "Add to a list Lists")
    await story.press(.enter)
    #expect(story.state.context.overlay is ListsOverlay)
  }

  @Test(arguments: [("ete", DownloadsView.list("Été")), ("diary", .diary), ("everyth", .titles(.all))])
  func itGoesToViewsAndListsFromAnywhere(typed: String, view: DownloadsView) async throws {
    let story = try await Story()
    await story.press("w", "a")
    await story.type("Été")
    await story.press(.enter, "4", "v", .enter, "1")
    _ = try await found(typed, in: story)
    await story.press(.enter)
    #expect((story.state.screen as? DownloadsScreen)?.view == view && story.selected == "Amber Harbour")
  }

  @Test func itSaysWhichActionsTakeTheMarkedTitles() async throws {
    let story = try await Story()
    await story.press(" ", .right, " ")
    _ = try await found("download", in: story)
    #expect(try line(with: "Download ", in: story) == "Download ◆ 2 marked d")
    await story.press(.enter)
    #expect(story.savedCount == 2)
  }

  @Test func enterDoesNothingWhenNothingFits() async throws {
    let story = try await Story()
    #expect(try await found("qqq", in: story).isEmpty)
    await story.press(.enter)
    #expect(story.shows("Nothing like that works here") && !story.host.isClosed)
  }
}
