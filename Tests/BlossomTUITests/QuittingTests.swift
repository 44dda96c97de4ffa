import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct QuittingTests {
  /// Has Alien and then Heat waiting to be marked watched in a locked store.
  private func storyWithWaitingChanges() async throws -> Story {
    let story = try await Story(isOffline: true, titles: ["Alien (1979)", "Heat (1995)"])
    await story.press("4")
    try await story.lockStore()
    await story.press("w", .right, "w")
    return story
  }

  /// Ends the app, and moves the clock on until it says what it waits for.
  private func leave(_ story: Story, by event: TerminalEvent = .input(.key("q"))) async throws {
    story.sendAtOnce([event])
    try await story.wait(until: story.host.interrupt != nil && story.clock.waits.contains { $0 < 0.4 })
    #expect(story.host.warnings.isEmpty)
    story.clock.advance(seconds: 0.4)
    try await story.wait(until: story.clock.waits == [30])
  }

  @Test func aChangeJustBeforeQuittingIsSavedWithoutAWord() async throws {
    let story = try await Story()
    story.sendAtOnce([.input(.key("d")), .input(.key("q"))])
    #expect(await story.end() == nil && story.host.warnings.isEmpty)
    #expect(try await story.saved().count == 1)
  }

  @Test func theScreenSaysThatAChangeIsWaitingAndGoesOnWorking() async throws {
    let story = try await storyWithWaitingChanges()
    await story.advance(seconds: 1)
    await story.press("s")
    #expect(story.shows("Still changing whether Alien is watched and 1 more change") && story.shows("Recently added"))
    try await story.unlockStore()
    #expect(!story.shows("Still ") && story.shows("u to undo"))
  }

  @Test func anUndoForAChangeThatFailedTakesBackNoOther() async throws {
    let story = try await Story(isOffline: true, titles: ["Alien (1979)", "Heat (1995)"])
    await story.press("4")
    let refusal = "CREATE TRIGGER refuse BEFORE INSERT ON viewings BEGIN SELECT raise(ABORT, 'refused'); END"
    try #require(await Program(["sqlite3", story.folder["downloads.sqlite"], refusal]).finish().status == 0)
    story.sendAtOnce([.input(.key("w")), .input(.key("u"))])
    await story.settle()
    #expect(try await story.saved().count == 2 && story.shows("refused"))
  }

  @Test func quittingSaysWhatItWaitsForAndSavesIt() async throws {
    let story = try await storyWithWaitingChanges()
    try await leave(story)
    let said = story.host.warnings.joined()
    #expect(said.contains("whether Alien is watched") && said.contains("holding Downloads") && said.contains("Ctrl-C"))
    try await story.unlockStore()
    #expect(await story.end() == nil)
    #expect(try await story.saved().values.map(\.isWatched) == [true, true])
  }

  @Test(arguments: [TerminalEvent.input(.key("q")), .closed])
  func allChangesShareOneDeadlineAndEachLostOneIsNamed(event: TerminalEvent) async throws {
    let story = try await storyWithWaitingChanges()
    try await leave(story, by: event)
    let start = ContinuousClock.now
    story.clock.advance(seconds: 30)
    let lost = try #require(await story.end()).split(separator: "\n")
    #expect(ContinuousClock.now - start < .seconds(20))
    #expect(lost.count == 2 && lost.allSatisfy { $0.contains("Another program is holding Downloads") })
    #expect(lost.first?.contains("Alien") == true && lost.last?.contains("Heat") == true)
  }

  @Test func controlCGivesUp() async throws {
    let story = try await storyWithWaitingChanges()
    try await leave(story)
    let start = ContinuousClock.now
    story.host.interrupt?()
    #expect(await story.end()?.contains("Not saved: changing whether Heat is watched") == true)
    #expect(ContinuousClock.now - start < .seconds(20))
  }
}
