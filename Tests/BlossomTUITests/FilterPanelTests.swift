import Library
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct FilterPanelTests {
  @Test(arguments: [
    ("under 100 min", "minutes:<100"), ("thriler not seen", "genre:thriller"), ("on my services", "on:mine"),
    ("comedy quirky", "genre:comedy"), ("happy 1980", "year:1980s"), ("war 2 hours", "genre:war"), ("xmas", ""),
  ])
  func phrasesMeanWhatTheySayAndNoLetterActsOnATitle(words: String, text: String) async throws {
    let story = try await Story(isOffline: true, titles: ["Heat (1995)"])
    await story.press("4", "f")
    await story.type(words)
    await story.press(.enter)
    #expect((story.state.navigation.root as? DownloadsScreen)?.list.filter == Filter(text: text))
    #expect(story.savedCount == 1 && story.state.context.library.lastChange == nil)
  }

  @Test func itNarrowsTheDiaryToo() async throws {
    let story = try await Story(isOffline: true, titles: ["Heat (1995)", "Zodiac (2007)"])
    await story.press("4", "w", .right, "w", "]", "]", "f")
    await story.type("90s")
    await story.press(.enter)
    #expect(story.shows("Heat") && story.shows("1 / 1") && story.state.lastView.view == .diary)
  }

  @Test func aWordThatChoseNothingIsNamed() async throws {
    let story = try await Story(isOffline: true, titles: ["Heat (1995)"])
    await story.press("4", "f")
    await story.type("quirky 100")
    await story.press(.enter)
    #expect(story.shows("no choice for “quirky”"))
  }

  @Test(arguments: [["1"], ["2"], ["3", .escape, "["], [.enter]] as [[Key]])
  func itOpensWhereverItsKeyIsPressed(keys: [Key]) async throws {
    let story = try await Story()
    for key in keys { await story.press(key) }
    await story.press("f")
    await story.type("thriller unseen")
    await story.press(.enter)
    #expect(story.shows("Thriller Movies · unwatched") && story.state.context.library.lastChange == nil)
  }
}
