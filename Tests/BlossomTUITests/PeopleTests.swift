import Catalog
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct PeopleTests {
  @Test(arguments: [(SourceChoice.tmdb, 6), (.open, 3)])
  func aPersonsPageCountsWhatWasSeen(source: SourceChoice, work: Int) async throws {
    let story = try await Story(source: source, lastSearch: LastSearch(query: "amber", scope: .person))
    await story.press("3", .down, .enter)
    #expect(story.shows("seen 0 of \(work)"), "\(story.text)")
    await story.press("w", "/")
    #expect(story.shows("seen 1 of \(work)"))
    await story.type("is:unwatched")
    await story.press(.enter)
    #expect(story.shows("seen 0 of \(work - 1)"), "\(story.text)")
  }

  @Test func theDirectorLeadsTheCast() async throws {
    let story = try await Story(Size(160, 48))
    await story.press(.enter, .down)
    #expect(story.selected == "Copper Player", "\(story.text)")
    await story.press(.enter, .up, .enter)
    #expect(story.shows("sometimes directs") && story.state.screen is DetailScreen)
  }

  @Test func aRememberedSearchThatFindsNoFilmShowsTheShows() async throws {
    let story = try await Story(lastSearch: LastSearch(query: "street", scope: .movie))
    await story.press("3")
    #expect(story.shows("Amber Street"), "\(story.text)")
  }
}
