import Catalog
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct SearchTests {
  @Test func aSearchThatFindsNoMovieShowsTheShowsAndStaysInMovies() async throws {
    let story = try await Story()
    await story.press("3")
    await story.type("amber street")
    await story.press(.enter)
    #expect(story.shows("Nothing in Movies. These are from TV"))
    #expect(story.selected == "Amber Street")
    await story.press("/")
    await story.type("amber")
    await story.press(.enter)
    #expect(story.selected == "Amber Harbour")
    #expect(story.text.contains(/TV \d/))
  }

  @Test func typingMakesOneRequestHalfASecondAfterTheLastKey() async throws {
    let story = try await Story()
    await story.press("/")
    for character in "amber" {
      await story.press(.character(character))
      await story.advance(seconds: 0.499)
    }
    #expect(story.services.calls(to: "/search").isEmpty)
    await story.advance(seconds: 0.002)
    await story.press(.control("t"))
    let first = story.services.calls(to: "/search").filter { $0.query["page"] == "1" }
    #expect(
      first.map { "\($0.path) \($0.query["query"] ?? "")" } == [
        "/tmdb/3/search/movie amber", "/tmdb/3/search/tv amber",
      ])
  }

  @Test func theFieldTakesDigitsFromTheStart() async throws {
    let story = try await Story()
    await story.press("3")
    await story.type("28 days later")
    await story.press(.enter)
    #expect(story.shows("No results for \"28 days later\""))
    #expect(story.savedCount == 0)
  }

  @Test(arguments: [([.tab], .downloads), ([.backTab], .upcoming), ([.escape, "1"], .home)] as [([Key], Tab)])
  func theFooterNamesTheWaysOutOfTheField(keys: [Key], tab: Tab) async throws {
    let story = try await Story()
    await story.press("3")
    #expect(story.shows("Esc/↓ results"))
    #expect(story.shows("Tab/Shift-Tab tabs"))
    for key in keys { await story.press(key) }
    #expect(story.state.navigation.tab == tab)
  }

  @Test func theLastSearchComesBackSelected() async throws {
    let story = try await Story(lastSearch: LastSearch(query: "amber", scope: .song))
    await story.press("3")
    #expect(story.shows("/ amber") && story.shows("The Deckhands"))
    await story.press("b", .enter)
    await story.press("q")
    #expect(await story.end() == nil)
    let path = Paths(environment: ["HOME": story.folder.path]).lastSearch
    #expect(LastSearch.read(from: path) == LastSearch(query: "b", scope: .song))
  }

  @Test func videosWaitForEnter() async throws {
    let story = try await Story(lastSearch: LastSearch(query: "", scope: .video))
    await story.press("3")
    await story.type("ferry")
    await story.advance(seconds: 5)
    await story.press(.down, "]", "[")
    #expect(story.services.calls(to: "youtube").isEmpty && story.shows("Press Enter to search YouTube"))
    await story.press(.enter)
    #expect(story.services.calls(to: "youtube/v3/search").count == 1 && story.shows("Salt & Rope"))
  }

  @Test func aScopeWithoutItsKeySaysWhereToGetOne() async throws {
    let story = try await Story(secrets: [.tmdbAPIKey], lastSearch: LastSearch(query: "", scope: .photo))
    #expect((story.state.screen as? HomeScreen)?.lists.contains { $0.kind == .photo } == false)
    await story.press("3")
    #expect(story.shows("https://www.pexels.com/api/"))
  }

  @Test func aPasteIsTextAndAPastedLinkOpens() async throws {
    let story = try await Story()
    await story.send(.input(.paste("q\nd\u{1B}[2J")))
    #expect(story.shows("/ q d [2J") && story.savedCount == 0 && !story.host.isClosed)
    await story.press(.control("u"))
    await story.send(.input(.paste("https://youtu.be/video000002")))
    #expect(story.hasOpenPage && story.shows("Filmed from the deck."))
  }

  @Test func anEmptyQueryNarrows() async throws {
    let story = try await Story(config: #"{"services": ["ferryflix"]}"#)
    await story.press("3", .down, "f", .right, .down, .right, .right, .down, .right, .down, .right, .enter)
    let query = try #require(story.services.calls(to: "/discover").last?.query)
    #expect(query["with_genres"] == "28" && query["primary_release_date.gte"] == "2010-01-01")
    #expect(query["vote_average.gte"] == "6.0" && query["with_watch_providers"] == "8")
    #expect(story.shows("Action Movies · 2010s · ★ 6+ · on my services"))
  }

  @Test func theFieldEditsLikeAShell() {
    var field = TextField("one two three")
    for key in [Key.control("w"), .control("a"), .delete, "O", .control("e"), .backspace, "e", "\u{301}", .backspace] {
      _ = field.take(.key(key))
    }
    #expect(field.text == "One two")
    #expect(field.take(.paste(String(repeating: "x", count: 250))) == .tooLong && field.text == "One two")
  }
}
