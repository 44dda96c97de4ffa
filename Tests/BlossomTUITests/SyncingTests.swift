import Catalog
import Library
import Platform
import Settings
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct SyncingTests {
  private let config = #"{"sync": "me@server:"}"#

  @Test func syncsAtTheStartAfterAChangeAndOnARefresh() async throws {
    let story = try await Story(config: config)
    await story.advance(seconds: 1)
    #expect(story.host.syncs == [.host("me@server")])
    await story.advance(seconds: 60)
    #expect(story.host.syncs.count == 1)
    await story.press("d")
    try await waitUntil("the change is synced") {
      await story.advance(seconds: 1)
      return story.host.syncs.count == 2
    }
    await story.press("r")
    #expect(story.host.syncs.count == 3)
    await story.press("q")
    #expect(await story.end() == nil && story.host.syncsAfterQuitting == 0)
  }

  @Test func aChangeJustBeforeQuittingStillGoesOut() async throws {
    let story = try await Story(config: config)
    await story.advance(seconds: 1)
    await story.press("d", "q")
    #expect(await story.end() == nil && story.host.syncsAfterQuitting == 1)
  }

  @Test func aFailureIsToldOnceAndShowsUntilASyncWorks() async throws {
    let story = try await Story(config: config)
    story.host.syncOutcome = .failed("Can't reach server.")
    await story.advance(seconds: 1)
    #expect(story.shows("Not synced. Can't reach server."))
    await story.press(.right)
    await story.advance(seconds: 15)
    #expect(story.host.syncs.count == 2 && !story.shows("reach") && story.lines[0].contains("not synced"))
    story.host.syncOutcome = .done("Synced Heat (1995): 1 new title.")
    await story.advance(seconds: 29)
    #expect(story.host.syncs.count == 2)
    await story.advance(seconds: 1)
    #expect(story.shows("Synced Heat") && !story.shows("not synced"))
  }

  @Test func aDashboardShowsThatItIsNotSynced() async throws {
    let story = try await Story(Size(50, 10), config: config, dashboard: ["trending-movies"])
    story.host.syncOutcome = .failed("Can't reach server.")
    await story.advance(seconds: 1)
    await story.advance(seconds: 11)
    #expect(story.lines.last?.hasSuffix("not synced · updated 12:00") == true)
  }

  @Test func offlineItLeavesAHostAlone() async throws {
    let story = try await Story(config: config, isOffline: true)
    await story.advance(seconds: 5)
    #expect(story.host.syncs.isEmpty)
  }

  @Test func aTargetIsAHostOnlyWithAColonAtItsEnd() throws {
    #expect(try SyncTarget("me@[::1]:") == .host("me@::1") && SyncTarget("./a:b") == .folder("./a:b"))
    #expect(try SyncTarget("~/Sync").expanding(home: "/home/me") == .folder("/home/me/Sync"))
    for wrong in [":", "-oProxyCommand=x:", "server:films", "server:/srv/x:", "my server:", "ssh://server"] {
      #expect(throws: SettingsError.self, "\(wrong)") { try SyncTarget(wrong) }
    }
  }
}
