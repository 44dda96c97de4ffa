import Catalog
import Formats
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct NumberingTests {
  /// A file has told of a ninth season, which the show lacks.
  private func unmatchedView() async throws -> Story {
    let folder = try ScratchFolder()
    var setup = CatalogClient.Setup()
    let services = FakeServices()
    setup.keys = services.keys
    setup.transport = services
    let history = """
      [{"id":1,"watched_at":"2024-03-15T12:00:00Z","type":"episode","episode":{"season":9,"number":2},
      "show":{"title":"Amber Street","ids":{"tmdb":100000}}}]
      """
    let batch = try ImportBatch(contentsOf: folder.write(history, to: "watched-history.json"))
    let library = LibraryStore(path: folder["downloads.sqlite"], now: { Story.start })
    _ = try await Importer(library: library, lookup: CatalogClient(setup)).run(batch, dryRun: false) { _ in }
    let story = try await Story(sharing: folder)
    await story.press("4", "[")
    try #require(story.shows("Unmatched 1"), "\(story.text)")
    return story
  }

  @Test func aSeasonIsShiftedToTheEpisodeThatTheArrowsChoose() async throws {
    let story = try await unmatchedView()
    await story.press("m")
    #expect(story.shows("1 viewing fits no episode that TMDB lists") && story.shows("season 9 at S1 E1"))
    #expect(story.shows("On no episode: S9 E2"))
    await story.press(.right, .enter)
    #expect(story.shows("Season 9 of Amber Street now starts at S1 E2") && !story.shows("fits no episode"))
    #expect(try await story.saved()["Amber Street"]?.show?.next?.reference.description == "S2 E1")
  }

  @Test func keepingATitleEmptiesTheViewAndCanBeUndone() async throws {
    let story = try await unmatchedView()
    await story.press("K")
    #expect(story.shows("as it is") && !story.shows("Unmatched 1"))
    await story.press("u")
    #expect(story.shows("Unmatched 1"))
  }

  @Test func thePaletteLeadsToAShowsOtherOrders() async throws {
    let story = try await Story()
    await story.press(.down, "d", ":")
    await story.type("order of ep")
    await story.press(.enter)
    #expect(story.shows("✓ The usual order") && story.shows("DVD, 3 episodes"), "\(story.text)")
    await story.press(.down, .enter)
    #expect(story.shows("✓ Backwards"), "\(story.text)")
    await story.press(.escape, "+", .enter)
    #expect(story.shows("● 1  Copper Episode") && story.shows("○ 3  Amber Episode"), "\(story.text)")
    #expect(try await story.saved()["Amber Street"]?.show?.watched == 1)
  }
}
