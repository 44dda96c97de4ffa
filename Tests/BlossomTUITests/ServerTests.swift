import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct ServerTests {
  private func connect(_ story: Story, to kind: ServerAccount.Kind) async {
    await story.type(":connect")
    await story.press(.enter)
    guard kind == .jellyfin else { return await story.press(.down, .enter) }
    await story.press(.enter)
    await story.type(FakeServices.origin + "/jellyfin")
    await story.press(.enter)
  }

  @Test(arguments: ServerAccount.Kind.allCases)
  func thePaletteConnectsAndTheTelevisionMovesUpNext(kind: ServerAccount.Kind) async throws {
    let story = try await Story(Size(120, 40))
    let server = FakeMediaServer(kind, on: story.services, now: story.clock.time.now)
    let episodes = (1...3).map { server.addEpisodes($0) }
    server.play(episodes[0], began: Story.start - 86_400)
    let poll = kind == .plex ? "/pins/5" : "/QuickConnect/Connect"
    story.services.hold(poll)
    await connect(story, to: kind)
    #expect(story.shows(FakeMediaServer.code))
    story.services.release(poll)
    try await story.wait(until: story.shows("1 viewing came from den"))
    await story.press("1")
    try await story.wait(until: story.shows("▶ S1 E2") && story.shows("on den"))
    server.play(episodes[1], began: Story.start)
    for _ in 0..<2 { await story.advance(seconds: 30) }
    try await story.wait(until: story.shows("▶ S1 E3"))

    story.services.fail("/\(kind)")
    await story.advance(seconds: 30)
    try await story.wait(until: story.shows("Can't reach den") && story.shows("▷ S1 E3"))
    await story.press(.right)
    for _ in 0..<2 { await story.advance(seconds: 30) }
    #expect(!story.shows("Can't reach den"))
  }

  @Test func escapeGivesUpSigningIn() async throws {
    let story = try await Story()
    _ = FakeMediaServer(.plex, on: story.services)
    story.services.hold("/pins/5")
    await connect(story, to: .plex)
    await story.press(.escape)
    try await story.wait(until: !story.services.cancelled.isEmpty)
    #expect(!story.shows(FakeMediaServer.code))
    #expect(!story.folder.read("keys.json").contains("servers"))
  }
}
