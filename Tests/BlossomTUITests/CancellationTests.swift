import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct CancellationTests {
  @Test func closingAPageCancelsItsRequest() async throws {
    let story = try await Story()
    story.services.hold()
    await story.press(.enter)
    let request = try #require(story.services.held.first)
    #expect(story.shows("Loading…") && story.services.cancelled.isEmpty)
    await story.press(.escape)
    try await story.wait(until: story.services.cancelled == [request])
  }

  @Test func aNewerSearchCancelsTheOlder() async throws {
    let story = try await Story()
    story.services.hold("/search")
    await story.press("/", "a", .enter)
    #expect(story.shows("Searching…"))
    await story.press("/", "b", .enter)
    try await story.wait(until: story.services.cancelled.map { $0.query["query"] } == ["a"])
    #expect(story.services.held.map { $0.query["query"] } == ["b"])
  }

  @Test func aCardThatScrollsAwayCancelsItsPicture() async throws {
    let story = try await Story(pictures: .blocks) { $0.hold("/pictures") }
    let poster = try #require(story.state.screen.pick?.item.picture?.template.split(separator: "/").last)
    try await story.wait(until: story.services.held.contains { $0.path.hasSuffix(poster) })
    await story.press(.right, times: 12)
    try await story.wait(until: story.services.cancelled.contains { $0.path.hasSuffix(poster) })
  }

  @Test func quittingCancelsEveryRequest() async throws {
    let story = try await Story { $0.hold() }
    await story.press("q")
    #expect(await story.end() == nil)
    try await story.wait(until: story.services.cancelled.count == 4)
  }
}
