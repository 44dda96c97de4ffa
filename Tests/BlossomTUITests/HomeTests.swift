import Catalog
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct HomeTests {
  @Test func asksForItsFourListsAtOnceAndTheRestWhenTheyComeNear() async throws {
    let story = try await Story { $0.hold() }
    #expect(Set(story.services.held.map(\.path)).count == 4)
    story.services.release()
    await story.settle()
    #expect(story.services.calls.count == 4)
    await story.press(.down, times: 5)
    #expect(story.shows("Top Songs"))
    #expect(story.services.calls(to: "/curated").count == 1)
  }

  @Test func holdingRightRepeatsNoTitleAndNoPage() async throws {
    let story = try await Story()
    var names: [String?] = []
    for _ in 0..<210 {
      names.append(story.selected)
      await story.press(.right)
    }
    let pages = story.services.calls(to: "/trending/movie").map(\.target)
    #expect(Set(names).count == 210)
    #expect(pages.count == 12 && Set(pages).count == 12)
  }

  @Test func aRowFailsAndRetriesAlone() async throws {
    let story = try await Story { $0.answer("/trending/tv", with: .status(503)) }
    await story.press(.down)
    #expect(story.shows("TMDB answered with an error (HTTP 503).") && story.shows("Press r to retry."))
    story.services.removeOverrides()
    await story.press("r")
    #expect(story.state.screen.pick?.item.kind == .tv)
    #expect(story.services.calls(to: "/trending/movie").count == 1)
  }

  @Test func aRejectedKeyIsAnErrorAndNeverAnotherSource() async throws {
    let story = try await Story { $0.answer("/tmdb", with: .status(401)) }
    #expect(story.shows("TMDB rejected the key. Run blossom setup"))
    #expect(story.services.calls(to: "cinemeta").isEmpty)
  }

  @Test func withNoKeyAndNoNetworkEveryTabWorksOnTheStarterCatalogue() async throws {
    let story = try await Story(secrets: []) { $0.fail() }
    #expect(
      story.shows("Films to Start With") && story.shows("Built-in titles until you are online")
        && story.lines[0].hasSuffix("Starter"))
    await story.press("d", "2")
    #expect(story.shows("Next Anniversaries") && story.shows("Turns "))
    await story.press("3")
    await story.type("amelie")
    await story.press(.enter)
    #expect(story.selected == "Amélie")
    await story.press("4")
    #expect(story.selected == "Alien")
  }

  @Test func withNoKeyTheOpenSourcesAreNamed() async throws {
    let story = try await Story(Size(120, 40), secrets: [])
    #expect(
      story.lines[0].hasSuffix("Cinemeta + TVmaze") && story.shows("Popular Movies") && story.shows("Series on Air"))
    #expect(!story.shows("blossom setup"))
  }

  @Test func anOutageShowsTheLastHomeAndItsAge() async throws {
    let first = try await Story()
    let story = try await Story(sharing: first.folder) { $0.fail() }
    await story.advance(seconds: 7300)
    await story.press(.control("l"))
    #expect(story.selected == first.selected && story.lines[0].hasSuffix("TMDB · 2 h old"))
  }

  @Test func aRefreshKeepsTheSameTitleSelected() async throws {
    let story = try await Story()
    await story.press(.right, .right)
    let item = try #require(story.state.screen.pick?.item)
    story.services.answer(
      "/trending/movie",
      with: .text(#"{"results":[{"id":\#(item.id.key),"title":"Same"},{"id":1,"title":"New"}],"total_pages":1}"#))
    await story.press("r")
    #expect(story.selected == "Same")
  }

  @Test func eachTabKeepsItsPlaceAndFetchesNothingAgain() async throws {
    let story = try await Story()
    await story.press(.right, .enter, "2", .down)
    let (upcoming, calls) = (story.text, story.services.calls.count)
    await story.press("1")
    #expect(story.hasOpenPage)
    await story.press("2")
    #expect(story.text == upcoming && story.services.calls.count == calls)
  }

  @Test func theHerosButtonsAct() async throws {
    let story = try await Story()
    await story.press(.up, .right, .enter)
    #expect(story.shows("✓ Saved") && story.shows("Downloads (1)"))
    await story.press(.left, .enter)
    #expect(story.host.played.map(\.item.name) == ["Official Trailer"])
  }

  @Test func anIdleAppHasNoJob() async throws {
    let story = try await Story()
    await story.press("2", "1", "d")
    await story.advance(seconds: 3)
    #expect(story.state.jobs.isEmpty && story.savedCount == 1)
  }

  @Test func theMouseSelectsOpensAndChangesTab() async throws {
    let story = try await Story()
    await story.send(.input(.click(x: 20, y: 14)))
    #expect(story.shows("2 / 20+"))
    await story.send(.input(.click(x: 20, y: 14)))
    #expect(story.hasOpenPage)
    try await story.click("Downloads")
    #expect(story.shows("No Downloads"))
  }

  @Test func escapeAndAQuickKeyAreTwoKeys() async throws {
    let story = try await Story()
    await story.press(.enter, .alt("l"))
    #expect(!story.hasOpenPage && story.shows("2 / 20+"))
  }
}
