import Platform
import Testing

@testable import Catalog
@testable import Library

/// Marking and unmarking a show and its episodes.
struct MarkingTests {
  let show = TestShow()
  var library: TestLibrary { show.library }

  @Test(arguments: [("'2020-12-31'", "S2 E1"), ("NULL", nil)] as [(String, String?)])
  func aShowThatFormatOneCalledWatchedIsSeenUpToThatDay(day: String, next: String?) async throws {
    try library.writeVersion1Store()
    try library.execute(
      """
      INSERT INTO entries VALUES (2, 1700000001, 1, \(day), NULL, 0);
      INSERT INTO items VALUES (2, 'tv', 'dark', '', 2020, 1700000001, NULL, 2, NULL, 0, 0, 0,
        '{"id":"tmdb:tv:1","name":"Dark","year":2020,"overview":"","genres":[],"aliases":[]}');
      """)
    #expect(try await show.summary().state == .finished)
    try await show.list()
    #expect(try await show.next() == next)
    #expect(try await library.marks(of: show.title)?.isWatched == true)
  }

  @Test func upNextHasTheLatestActivityFirst() async throws {
    let shows = ["Old", "First", "Second", "Unstarted"].map { TestShow(in: library, item("tmdb:tv:\($0)", $0)) }
    for show in shows { try await show.list() }
    try await shows[1].toggle(.next)
    try await shows[2].toggle(.next)
    try await shows[0].log(.next, on: "2022-01-01")
    #expect(try await show.names(in: .upNext) == ["Second", "First", "Old"])
    let order = try await show.store.answer(ShowsQuery(.upNext)).order
    try await shows[2].log(.whole)
    let answer = try await show.store.answer(
      ShowsQuery(.upNext, terms: FilterTerms("OL"), limit: -1, wanted: [order[0]]))
    #expect(answer.order == [order[2]] && answer.shows.values.map(\.item.name) == ["Second"])
  }

  @Test func markingAgainOnTheSameDayRevivesTheOldViewing() async throws {
    try await show.list()
    try await show.log(.at(1, 1), on: "2022-01-01", rating: 9, note: "Caves")
    let before = try await show.history()
    #expect(try await show.toggle(.at(1, 1)) == "Unmarked Dark S1 E1 (seen 2022-01-01), with its rating and note")
    #expect(try await show.toggle(.at(1, 1)) == "Marked Dark S1 E1 watched again, as before")
    #expect(try await show.history() == before)
    try await show.toggle(.at(1, 1))
    library.advance(days: 1)
    try await show.toggle(.at(1, 1))
    #expect(try await show.viewings() == ["S1 E1 \(library.today)"])
  }

  @Test func onlyMarkingTodayResumesAShow() async throws {
    try await show.list()
    try await show.set(.dropped)
    try await show.log(.next, on: "yesterday")
    #expect(try await show.summary().state == .dropped)
    try await show.toggle(.at(1, 1))
    #expect(try await show.toggle(.season(1)).hasSuffix("watched, so it is no longer dropped"))
    #expect(try await show.names(in: .upNext) == ["Dark"])
  }

  @Test func unmarkingOneEpisodeOfAWholeShowKeepsTheOthers() async throws {
    try await show.list()
    try await show.log(.whole, on: "2020-12-31")
    let before = try await show.store.snapshot()
    try await show.toggle(.at(1, 2))
    #expect(try await show.viewings() == ["S1 E1 2020-12-31", "S1 E3 2020-12-31"])
    try await show.store.apply(.undo)
    #expect(try await show.store.snapshot() == before)
  }

  @Test func aWholeViewingStaysInTheDiaryIfItsNoteOrDayWouldBeLost() async throws {
    try await show.list()
    try await show.log(.whole, on: "2020-07-01", note: "In one go")
    try await show.log(.whole, on: "2020-12-31")
    try await show.toggle(.at(1, 2))
    #expect(try await show.marked() == ["S1 E1", "S1 E3"])
    #expect(try await show.viewings().filter { $0.hasPrefix("whole") } == ["whole 2020-07-01", "whole 2020-12-31"])
  }

  @Test func takingBackALaterViewingOfAnEpisodeLeavesTheOneThatTheWholeShowGaveIt() async throws {
    try await show.list()
    try await show.log(.at(1, 3), on: "2020-07-01")
    try await show.log(.whole, on: "2020-12-31")
    try await show.log(.at(1, 1))
    #expect(try await show.make(.unwatch(on: nil), to: .at(1, 1)) == "Deleted the viewing of Dark S1 E1 (1 other kept)")
    #expect(try await show.viewings() == ["S1 E3 2020-07-01", "S1 E1 2020-12-31", "S1 E2 2020-12-31"])
  }

  @Test func unwatchingTakesTheLatestViewingOfAnEpisodeHoweverItWasNamed() async throws {
    let offline = Subject(show.title, .at(1, 1), episodes: .unavailable("Offline."))
    try await show.store.apply(.viewing(offline, .log(ViewingDetails(day: Day("2022-01-01")))))
    try await show.list()
    try await show.log(.at(1, 1))
    try await show.make(.unwatch(on: nil), to: .whole)
    #expect(try await show.viewings() == ["S1 E1 2022-01-01"])
  }

  @Test func twoSpecialsThatAreNoLongerListedStayApart() async throws {
    let specials = ["a", "b"].map { TestShow.episode(1, nil, "2020-01-01", id: $0) }
    try await show.list(specials)
    try await show.toggle(.season(0))
    try await show.list()
    try await show.toggle(.episode(specials[0].reference))
    #expect(try await show.history().viewings.map(\.episode?.id) == ["b"])
  }

  @Test func aRefusedChangeSavesNothing() async throws {
    let guide = EpisodeGuide(source: .tmdb, episodes: TestShow.usualEpisodes, hasEnded: false)
    let receipt = try await show.store.apply(
      .viewing(Subject(show.title, .season(7), episodes: .given(guide)), .toggle))
    #expect(receipt.refusal?.description == "TMDB lists no season 7 of Dark. Its seasons go from 1 to 2.")
    #expect(try await show.store.answer(StatusQuery()) == LibraryStatus())
  }

  @Test func twoShowsThatProveToBeOneKeepAllThatWasSaidOfEach() async throws {
    let other = TestShow(in: library, item("tvmaze:tv:7", "Dunkel", 2020))
    try await show.list()
    try await show.log(.at(1, 1), note: "Caves")
    try await other.list(TestShow.usualEpisodes, from: .tvmaze)
    try await other.log(.at(1, 2), on: "yesterday", rating: 7)
    try await other.set(.paused)
    try await show.store.apply(.list("German", .toggle([other.title])))
    var proof = show.title
    proof.aliases = [other.title.id]
    try await show.store.refresh(show.title.id, with: Detail(proof))

    #expect(try await library.all().map(\.marks.lists) == [["German"]])
    #expect(try await show.marked() == ["S1 E1", "S1 E2"])
    #expect(try await show.names(in: .state(.paused)) == ["Dark"])
    #expect(try await show.store.answer(DiaryQuery()).lines.map(\.viewings.episodeRun) == ["S1 E1", "S1 E2"])
    try await show.toggle(.at(1, 2))
    #expect(try await other.marked() == ["S1 E1"])
  }
}
