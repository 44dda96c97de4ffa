import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct ServicesTests {
  private func asked() async throws -> Story {
    let story = try await Story()
    await story.press("d", "4", "f")
    await story.type("mine")
    await story.press(.enter)
    #expect(story.shows("Which services do you have?"))
    return story
  }

  @Test func theFirstFilterThatNeedsThemAsksForTheServices() async throws {
    let story = try await asked()
    await story.type("fer")
    await story.press(.enter)
    #expect(story.folder.read("config.json") == #"{"region": "US", "services": ["Ferryflix"]}"#)
    #expect(story.selected == "Amber Harbour" && !story.hasOpenPage && !story.shows("needs your"))
  }

  @Test func whatWasAddedToTheFileMeanwhileStays() async throws {
    let story = try await asked()
    try story.folder.write("{\"services\": [\"MUBI\" /* till May */]}", to: "config.json")
    await story.press(.enter)
    #expect(story.folder.read("config.json").hasSuffix(#"/* till May */["MUBI", "Ferryflix"]}"#))
  }

  @Test func leavingItChangesNothingAndItDoesNotComeBack() async throws {
    let story = try await asked()
    await story.press(.tab, .escape)
    #expect(story.folder.read("config.json") == "{}" && !story.hasOpenPage && story.shows("needs your streaming"))
  }

  @Test func anotherRegionCountsAtOnce() async throws {
    let story = try await asked()
    await story.press(.up, .enter)
    await story.type("germ")
    await story.press(.enter, .enter)
    #expect(story.folder.read("config.json").contains("\"DE\""))
    // The title streams only in the first region.
    try await story.wait(until: story.selected == nil)
    await story.press("3")
    await story.type("on:mine")
    await story.press(.enter)
    #expect(story.services.calls(to: "/discover").last?.query["watch_region"] == "DE")
  }

  @Test(arguments: [false, true]) func whatShowsIsFetchedAgainForAnotherRegion(isInSearch: Bool) async throws {
    let config = #"{"services": ["Ferryflix"], "rows": [{"list": "movies", "where": "on:mine"}]}"#
    let story = try await Story(config: config, lastSearch: LastSearch(query: "on:mine", scope: .movie))
    if isInSearch { await story.press("3", .down) }
    await story.press(":")
    await story.type("choose your")
    await story.press(.enter, .up, .enter)
    await story.type("germ")
    await story.press(.enter, .enter)
    #expect(story.services.calls(to: "/discover").last?.query["watch_region"] == "DE", "\(story.text)")
  }
}
