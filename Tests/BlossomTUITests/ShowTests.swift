import Catalog
import Library
import Platform
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct ShowTests {
  /// Has watched the first episode of Amber Street, then of Brisk Street, and has started Blossom again.
  private func nextEvening(
    _ size: Size = Size(100, 30), secrets: [Keys.Secret] = Keys.Secret.allCases, isOffline: Bool = false,
    dashboard: [String]? = nil
  ) async throws -> Story {
    let first = try await Story(config: #"{"rows": ["trending-tv"]}"#, secrets: secrets)
    await first.press("+", .right, "+", "q")
    #expect(await first.end() == nil)
    try FileManager.default.removeItem(atPath: first.folder["cache"])
    return try await Story(size, secrets: secrets, isOffline: isOffline, dashboard: dashboard, sharing: first.folder)
  }

  private func upNext(_ story: Story) throws -> [String] {
    let list = try #require((story.state.screen as? HomeScreen)?.lists.first)
    return (0..<list.count).compactMap { list.card(at: $0)?.item.name }
  }

  @Test func aShowCanBePickedAtRandom() async throws {
    let story = try await nextEvening()
    await story.press("4", ":")
    await story.type("shows")
    await story.press(.enter, "R")
    #expect(story.hasOpenPage && story.selected?.hasSuffix("Street") == true, "\(story.text)")
  }

  @Test func aNewcomerSeesNoRowAboutThemselves() async throws {
    let story = try await Story()
    #expect(!story.shows("Up Next") && story.selected == "Amber Harbour")
    await story.press("d", "4")
    #expect(!story.shows("Diary") && !story.shows("Shows"))
  }

  @Test(arguments: [(Keys.Secret.allCases, false), ([], false), (Keys.Secret.allCases, true), ([], true)])
  func oneKeyAnEveningIsTheWholeJob(secrets: [Keys.Secret], isOffline: Bool) async throws {
    let story = try await nextEvening(secrets: secrets, isOffline: isOffline)
    #expect(story.shows("Up Next") && story.selected == "Brisk Street" && story.shows("S1 E2 · 6"))
    await story.press("w")
    #expect(story.selected == "Brisk Street" && story.shows("S1 E3 · 5") && story.shows("u to undo"))
    #expect(try await story.diary() == ["2026-03-10 Brisk Street S1 E1–2", "2026-03-10 Amber Street S1 E1"])
  }

  @Test(arguments: [1, 6])
  func aNoteRightAfterMarkingGoesOnThatEpisode(marks: Int) async throws {
    let story = try await nextEvening()
    await story.press("w", times: marks)
    await story.press("e", .down, "9", .enter)
    #expect(try await story.diary().first == "2026-03-10 Brisk Street \(marks == 1 ? "S1 E1–2" : "S1 E1 – S2 E4") ♥9")
  }

  @Test func deletingAShowSaysWhatGoesWithIt() async throws {
    let story = try await nextEvening()
    await story.press("4", "v", "v", "x")
    #expect(story.shows("Deleted Amber Street, with 1 viewing"))
  }

  @Test func aMarkedCardStaysInPlaceUntilTheRowIsLeft() async throws {
    let story = try await nextEvening()
    await story.press(.right, "w")
    #expect(try upNext(story) == ["Brisk Street", "Amber Street"] && story.selected == "Amber Street")
    await story.press(.down)
    #expect(try upNext(story) == ["Amber Street", "Brisk Street"])
  }

  @Test func aKeyTooManyMarksNoOtherShow() async throws {
    let story = try await nextEvening()
    story.sendAtOnce(Array(repeating: .input(.key("w")), count: 5))
    await story.press("w", times: 3)
    #expect(story.selected == "Brisk Street" && story.shows("You are caught up with Brisk Street"))
    #expect(try await story.saved()["Amber Street"]?.show?.watched == 1)
    await story.press(.right)
    #expect(try upNext(story) == ["Amber Street"])
  }

  @Test func aRowThatAppearsLaterLeavesTheSelectionAlone() async throws {
    let story = try await Story()
    await story.press(.down, "+")
    #expect(try upNext(story) == ["Amber Street"])
    await story.press(.right)
    #expect(story.selected == "Brisk Street")
  }

  @Test func upNextComesIntoViewIfTheUserHasDoneNothingYet() async throws {
    let first = try await Story(config: #"{"rows": ["trending-tv"]}"#)
    let story = try await Story(Size(80, 24), sharing: first.folder)
    #expect(story.selected == "Amber Harbour")
    await first.press("+")
    try await story.wait(until: story.shows("Up Next") && story.selected == "Amber Street")
    await first.press(.right, "+")
    try await story.wait(until: story.selected == "Brisk Street")
    #expect(try upNext(story) == ["Brisk Street", "Amber Street"])
  }

  @Test func anEpisodeThatAirsBringsItsShowBackByItself() async throws {
    let days = Day(localAt: Story.start).days(until: try #require(Day("2099-02-01")))
    let story = try await Story(config: #"{"rows": ["up-next", "trending-tv"]}"#, startingAfter: Double(days) * 86_400)
    await story.press("+", times: 7)
    #expect(try upNext(story).isEmpty)
    story.services.fail()
    await story.advance(seconds: 31 * 86_400)
    #expect(try upNext(story) == ["Amber Street"])
  }

  @Test(arguments: [nil, ["up-next"]])
  func anEpisodeThatAirsDuringTheDayShowsWithNoKeyPressed(dashboard: [String]?) async throws {
    let story = try await Story(config: #"{"rows": ["up-next"]}"#, isOffline: true, dashboard: dashboard)
    let episodes: [Episode] = [-3600, 600].enumerated().map { (index: Int, offset: Double) in
      var episode = Episode(id: "tvmaze:episode:\(index)", season: 1, number: index + 1)
      episode.airs = Story.start + offset
      return episode
    }
    let show = Item(id: try #require(ItemID("tvmaze:tv:1")), name: "Late News")
    let guide = EpisodeGuide(source: .tvmaze, episodes: episodes, hasEnded: false)
    try await story.library.apply(.viewing(Subject(show, .next, episodes: .given(guide)), .toggle))
    try await story.wait(until: story.state.context.library.nextAiring == Story.start + 600)
    await story.advance(seconds: 599)
    #expect(!story.shows("Late News"))
    await story.advance(seconds: 2)
    #expect(story.shows("Late News") && story.state.context.library.nextAiring == nil)
  }

  @Test func aNoteStaysWithTheEpisodeThatItWasWrittenFor() async throws {
    let story = try await nextEvening()
    await story.press("e", .down, .down)
    #expect(story.shows("Log Brisk Street S1 E2"))
    await story.type("about the second")
    await story.press(.escape, "w", "w", "e")
    #expect(story.shows("Brisk Street S1 E3") && !story.shows("about the second"))
  }

  @Test func aShowWithNoEpisodeWaitingIsLoggedAsAWhole() async throws {
    let story = try await nextEvening()
    await story.press("w", times: 6)
    await story.press("u", "U", "e", .down, "8", .enter)
    #expect(try await story.diary().contains("2026-03-10 Brisk Street ♥8"))
  }

  @Test func aNoteThatIsLeftOnAWatchedEpisodeComesBackAsItsNoticeSays() async throws {
    let story = try await nextEvening()
    await story.press(.enter, .up, .enter, .up)
    await story.type("second thoughts")
    await story.press(.escape)
    #expect(story.shows("Edit it again"))
    await story.press(.enter)
    #expect(story.shows("second thoughts"))
  }

  @Test func aShowsPageOpensAtItsNextEpisodeAndHidesTheOthersSynopses() async throws {
    let story = try await nextEvening(Size(80, 24), isOffline: true)
    await story.press(.enter, "V")
    for part in ["Brisk Street", "1 of 7", "● 1  Amber Episode", "▸ 2  Brisk Episode", "2 Jun 2020", "episode 2 of"] {
      #expect(story.shows(part), "\(part) in:\n\(story.text)")
    }
    #expect(!story.shows("episode 3 of"))
    await story.press(.down, "V")
    #expect(story.shows("episode 3 of") && !story.shows("episode 2 of"))
  }

  @Test func marksAnEpisodeASeasonAndEverythingUpToHere() async throws {
    let story = try await nextEvening()
    await story.press(.enter, .right, .down, "w")
    #expect(story.shows("Marked Brisk Street S2 E2 watched") && story.shows("2 of 7"))
    await story.press("w", .down, "W")
    #expect(story.shows("6 of 7"))
    await story.press("u", "g", "w")
    #expect(story.shows("Marked 4 episodes of Brisk Street season 2") && story.shows("5 of 7"))
  }

  @Test func aBulkMarkCanHaveAnUnknownDay() async throws {
    let story = try await Story(Size(160, 48), config: #"{"rows": ["trending-tv"]}"#)
    await story.press(.enter, .down, .right, .down, "e")
    await story.type("unknown")
    await story.press(.up, .right, .enter)
    #expect(try await story.diary() == ["unknown Amber Street S1 E1 – S2 E2"])
  }

  @Test func deletingOnAnEpisodeLeavesTheShow() async throws {
    let story = try await nextEvening()
    await story.press("4", "v", "v", .enter, .up, "x")
    #expect(story.savedCount == 2 && story.hasOpenPage)
    #expect(try await story.diary() == ["2026-03-10 Brisk Street S1 E1"])
  }

  @Test func whileEpisodesLoadNoKeyMarksTheWholeShow() async throws {
    let story = try await Story(Size(160, 48), config: #"{"rows": ["trending-tv"]}"#) { $0.hold("season") }
    await story.press(.enter, .down, "w", "e")
    #expect(story.shows("Loading episodes") && story.savedCount == 0 && story.state.context.overlay == nil)
  }

  @Test func withNoEpisodesToBeHadItSaysSoAndSavesNothing() async throws {
    let story = try await Story(config: #"{"rows": ["trending-tv"]}"#)
    story.services.fail()
    await story.press("+")
    #expect(story.shows("are not known yet") && story.state.context.notice?.isProblem == true && story.savedCount == 0)
    story.sendAtOnce([.input(.key("+")), .input(.key("q"))])
    #expect(await story.end()?.contains("Not saved: marking the next episode of Amber Street") == true)
  }

  @Test func theShowsViewGroupsThemByState() async throws {
    let story = try await nextEvening(Size(160, 48))
    await story.press("S", .enter, "4", "[", "[")
    #expect(story.shows("Watching") && story.shows("Paused") && story.selected == "Amber Street")
    await story.press("S", .down, .enter, .down, "S", .down, .down, .enter)
    let saved = try await story.saved()
    #expect(saved["Amber Street"]?.show?.state == .dropped && story.shows("Dropped"))
    #expect(saved["Brisk Street"]?.show?.isRewatching == true && saved["Brisk Street"]?.show?.watched == 0)
  }

  @Test func inUpcomingTheKeyMarksTheEpisodeAndNotTheShow() async throws {
    let story = try await nextEvening()
    await story.press("2", "v")
    #expect(story.shows("Mar 2099") && story.shows("1 / 4"))
    await story.press("w")
    let marks = try #require(try await story.saved()["Amber Street"])
    #expect(
      story.shows("S2 E5 watched, before it aired, so S1 E2 is no longer next") && !marks.isWatched
        && marks.show?.watched == 2)
  }

  @Test func aDashboardShowsWhatIsNextAndFollowsOtherPrograms() async throws {
    let story = try await nextEvening(Size(44, 20), dashboard: ["up-next", "calendar"])
    #expect(story.shows("S1 E2 · 6 left") && story.shows("Coming for You") && story.shows("S2 E5"))
    let show = try #require(try await story.library.answer(ShowsQuery(.upNext)).items.first).item
    try await story.library.apply(.viewing(Subject(show, .next), .toggle))
    try await story.wait(until: story.shows("S1 E3 · 5 left"))
  }
}
