import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct LibraryFailureTests {
  private func damagedStore() throws -> ScratchFolder {
    let folder = try ScratchFolder()
    try folder.write(String(repeating: "not a database ", count: 500), to: "downloads.sqlite")
    return folder
  }

  @Test func aDamagedStoreIsToldOnceAndNeverLooksEmpty() async throws {
    let story = try await Story(sharing: damagedStore())
    #expect(story.shows("Downloads is damaged") && story.shows("Downloads (!)"))
    await story.press(.right, "r", .enter, "2")
    #expect(story.state.context.notice == nil && story.shows("Downloads (!)") && story.shows("can't be read"))
    await story.press("4")
    #expect(story.shows("Downloads is damaged") && story.shows("r retry") && !story.shows("No Downloads"))
  }

  @Test func aRowAndADashboardShowTheFailure() async throws {
    let home = try await Story(config: #"{"rows": ["downloads"]}"#, sharing: damagedStore())
    await home.press(.right)
    #expect(home.state.context.notice == nil && home.shows("Downloads is damaged"))
    let dashboard = try await Story(dashboard: ["downloads"], sharing: damagedStore())
    await dashboard.advance(seconds: 10)
    #expect(dashboard.state.context.notice == nil && dashboard.shows("Downloads is damaged"))
  }

  @Test func aChangeThatFailedIsReportedOnQuitting() async throws {
    let story = try await Story(sharing: damagedStore())
    let name = try #require(story.selected)
    await story.press("d", "q")
    #expect(await story.end()?.hasPrefix("Not saved: saving \(name). Downloads is damaged") == true)
  }

  @Test func aChangeThatWasMadeAgainIsNotReported() async throws {
    let story = try await Story(sharing: damagedStore())
    await story.press("d")
    #expect(story.state.context.notice?.isProblem == true)
    try Files.removeFile(story.folder["downloads.sqlite"])
    await story.press("d")
    #expect(story.shows("Downloads (1)"))
    await story.press("q")
    #expect(await story.end() == nil)
  }
}
