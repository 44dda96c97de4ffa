import Catalog
import Library
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct NewsAndCollectionTests {
  @Test func aFilmsPageHasItsCollectionInOrderAndOneKeySavesTheRest() async throws {
    let story = try await Story(Size(120, 48))
    await story.press(.right, times: 11)
    await story.press("w", .enter)
    #expect(story.shows("The Harbour Films · seen 1 of 3"))
    let films = try #require((story.state.screen as? DetailScreen)?.detail?.collection?.films)
    #expect(films.compactMap(\.date) == films.compactMap(\.date).sorted())
    await story.press("C")
    #expect(try await story.saved().values.map(\.isToWatch).count { $0 } == 2)
    await story.press("C")
    #expect(story.shows("All of this collection is saved"))
  }

  @Test func aFilmThatComesToTheUsersServiceLeadsHomeUntilItIsWatched() async throws {
    let story = try await Story(config: #"{"services": ["Ferryflix"]}"#) { services in
      services.answer("/movie/100000?", with: .text(#"{"id":100000,"title":"Amber Harbour","overview":"Wet."}"#))
    }
    await story.press("d")
    await story.advance(seconds: 2)
    #expect(!story.shows("New for You"))
    story.services.removeOverrides()
    await story.advance(seconds: 8 * 86_400)
    await story.press(.up)
    try await story.wait(until: story.shows("New for You · Amber Harbour · Now on Ferryflix"))
    await story.press("w")
    #expect(story.selected == "Amber Harbour")
    await story.press(.down, .up)
    #expect(!story.shows("New for You"))
  }
}
