import Catalog
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

struct DashboardTests {
  @Test func picksItsShapeFromThePane() {
    #expect(DashboardLayout.shape(of: Size(160, 10), lists: 2) == .strip)
    #expect(DashboardLayout.shape(of: Size(36, 45), lists: 2) == .column)
    #expect(DashboardLayout.shape(of: Size(120, 40), lists: 2) == .wall)
  }

  @Test func keepsItsDataThroughAnOutageAndRecovers() async throws {
    let story = try await Story(Size(50, 10), dashboard: [.trendingMovies])
    let good = story.lines
    #expect(good.last?.hasSuffix("updated 12:00") == true && story.state.jobs.map(\.isTimer) == [true])
    story.services.fail()
    await story.advance(seconds: 901)
    #expect(story.lines.dropLast() == good.dropLast() && story.lines.last?.hasSuffix("offline · from 12:00") == true)
    story.services.removeOverrides()
    await story.advance(seconds: 6)
    #expect(story.lines.last?.hasSuffix("updated 12:15") == true)
  }

  @Test func anUntouchedPaneNeedsNoKeyAndActsOnNothing() async throws {
    let story = try await Story(Size(50, 10), dashboard: [.trendingMovies])
    await story.press("d")
    await story.send(.notice(Notice(text: String(repeating: "A wrong setting. ", count: 9), isProblem: true)))
    await story.advance(seconds: 10)
    #expect(story.state.savedCount == 0 && story.shows("updated 12:00"))
  }

  @Test func enterOpensTheAppOnTheSelectedTitle() async throws {
    let story = try await Story(Size(120, 40), dashboard: [.trendingMovies, .topTV])
    await story.press(.right, .right)
    let name = story.selected
    await story.press(.enter)
    #expect(story.state.hasOpenPage && story.selected == name && story.shows("1 Home"))
    await story.press("q")
    #expect(story.state.showsDashboard && story.selected == name && story.effects.isEmpty)
  }
}
