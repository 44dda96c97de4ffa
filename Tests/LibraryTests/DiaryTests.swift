import Platform
import Testing

@testable import Catalog
@testable import Library

struct DiaryTests {
  let show = TestShow()
  let heat = item("tmdb:movie:1", "Heat", 1995)
  var library: TestLibrary { show.library }
  var store: LibraryStore { library.store }

  @discardableResult
  func log(_ film: Item, on day: String?, rating: Int? = nil, note: String? = nil) async throws -> Receipt {
    let details = ViewingDetails(day: day.flatMap(Day.init), rating: rating, note: note)
    return try await store.apply(.viewing(Subject(film), .log(details)))
  }

  func lines(_ query: DiaryQuery = DiaryQuery()) async throws -> [String] {
    try await store.answer(query).lines.map { line in
      [line.day?.description ?? "unknown", line.saved.item.name, line.viewings.episodeRun].compactMap(\.self)
        .joined(separator: " ")
    }
  }

  func newest() async throws -> [LoggedViewing] {
    try #require(try await store.answer(DiaryQuery()).lines.first).viewings
  }

  /// Heat from two sources, each with a viewing on one day, and then the proof that they are one.
  func logTwins() async throws {
    let twin = item("imdb:movie:tt0000001", "Chaleur", 1995)
    try await library.importing("Const,Title,Year,Watched Date\n\(twin.id.key),\(twin.name),1995,2020-01-01".utf8)
    try await log(heat, on: "2020-01-01")
    try await store.refresh(heat.id, with: Detail(item("tmdb:movie:1", "Heat", 1995) { $0.aliases = [twin.id] }))
  }

  @Test func aTitleHasAnyNumberOfViewingsAndTheLatestRatesIt() async throws {
    #expect(try await log(heat, on: "2022-05-05", rating: 8).summary == "Logged Heat on 2022-05-05, and rated it 8/10")
    try await log(heat, on: nil)
    try await log(heat, on: "2020-01-01", rating: 3, note: " Too long\n")
    try await log(heat, on: "2020-01-01")
    let days = ["2022-05-05", "2020-01-01", "2020-01-01", "unknown"]
    for scope in [DiaryQuery.Scope.all(FilterTerms()), .title(heat)] {
      #expect(try await lines(DiaryQuery(scope)) == days.map { $0 + " Heat" })
    }
    let marks = try #require(try await library.marks(of: heat))
    #expect(marks.viewings == 4 && marks.rating == 8 && marks.watchedOn == Day("2022-05-05") && !marks.isToWatch)
    #expect(try await store.answer(HistoryQuery(heat)).viewings.map(\.details.note) == [nil, nil, "Too long", nil])
  }

  @Test func aDaysEpisodesOfOneShowAreOneLine() async throws {
    try await show.list()
    try await show.log(.upTo(1, 2), on: "2022-01-01")
    try await log(heat, on: "2022-01-02")
    try await show.log(.upTo(2, 2), on: "2022-01-03")
    for season in 1...2 { try await show.log(.at(season, 1), on: "2022-01-04") }
    try await show.log(.at(0, 1), on: "unknown")
    #expect(
      try await lines() == [
        "2022-01-04 Dark 2 episodes", "2022-01-03 Dark S1 E3 – S2 E2", "2022-01-02 Heat", "2022-01-01 Dark S1 E1–2",
        "unknown Dark S0 E1",
      ])
    #expect(try await lines(DiaryQuery(.title(show.title))).count == 8)
  }

  @Test func aRunCanCountOnIntoTheNextSeason() async throws {
    try await show.list([TestShow.episode(1, 61, "2020-01-01"), TestShow.episode(2, 62, "2020-01-02")])
    try await show.toggle(.upToSeason(2))
    #expect(try await newest().episodeRun == "S1 E61 – S2 E62")
  }

  @Test func anEpisodeThatMovedToAnotherSeasonShowsByItsNewNumbers() async throws {
    try await show.list([TestShow.episode(1, 1, "2020-01-01", id: "moved")])
    try await show.toggle(.next)
    try await show.list([TestShow.episode(1, 1, "2020-01-01"), TestShow.episode(5, 2, "2020-01-01", id: "moved")])
    #expect(try await newest().episodeRun == "S5 E2")
  }

  @Test func aWindowFollowsAViewingOnlyIfTheTextFindsIt() async throws {
    for day in 1...9 { try await log(heat, on: "2020-01-0\(day)") }
    try await show.log(.whole, on: "2021-01-01")
    let key = try await store.answer(HistoryQuery(heat)).viewings[4].key
    let window = try await store.answer(DiaryQuery(range: 0..<3, following: key))
    #expect([window.count, window.position, window.offset, window.lines.count] == [10, 5, 4, 3])
    let narrowed = try await store.answer(DiaryQuery(.all(FilterTerms("DARK")), following: key))
    #expect(narrowed.count == 1 && narrowed.position == nil)
    #expect(try await lines(DiaryQuery(range: 50..<51)) == ["2020-01-01 Heat"])
  }

  @Test func anEditSetsOnlyTheFieldsThatItChanged() async throws {
    try await log(heat, on: "2020-01-01", rating: 5)
    let opened = try #require(try await newest().first)
    var noted = opened.details
    noted.note = "From another window"
    try await store.apply(.editViewings(heat, [opened.key], from: opened.details, to: noted))
    let typed = ViewingDetails(day: Day("2021-02-02"), rating: 9)
    let receipt = try await store.apply(.editViewings(heat, [opened.key], from: opened.details, to: typed))
    #expect(receipt.summary == "Edited the viewing of Heat on 2020-01-01, and rated it 9/10 (was 5)")
    #expect(try await newest().map(\.details) == [ViewingDetails(day: typed.day, rating: 9, note: noted.note)])
  }

  @Test func anEditOfARunSaysWhatItReplaces() async throws {
    try await show.list()
    try await show.log(.next, rating: 4, note: "Slow")
    try await show.log(.next)
    let run = try await newest()
    let typed = ViewingDetails(day: library.today, rating: 8, note: "Better")
    let receipt = try await store.apply(.editViewings(show.title, run.map(\.key), from: run[1].details, to: typed))
    #expect(receipt.summary == "Edited 2 viewings of Dark, replacing another rating and note")
    try await store.apply(.undo)
    #expect(try await newest() == run)
  }

  @Test func deletingAViewingKeepsTheTitleAndCanBeUndone() async throws {
    try await log(heat, on: "2020-01-01", note: "Loud")
    let before = try await newest()
    let deletion = Change.deleteViewings(heat, before.map(\.key))
    #expect(try await store.apply(deletion).summary == "Deleted the viewing of Heat on 2020-01-01, with its note")
    #expect(try await library.names(Filter()) == ["Heat"])
    #expect(try await store.apply(deletion).refusal == .viewingIsGone)
    try await store.apply(.undo)
    #expect(try await newest() == before)
  }

  @Test func unwatchingTakesTheLatestViewingOrThoseOfOneDay() async throws {
    for day in ["2021-01-01", "2022-01-01", "2020-01-01", nil] { try await log(heat, on: day) }
    for day in [nil, TypedDay(nil), TypedDay(Day("2020-01-01"))] {
      try await store.apply(.viewing(Subject(heat), .unwatch(on: day)))
    }
    #expect(try await lines() == ["2021-01-01 Heat"])
    let receipt = try await store.apply(.viewing(Subject(heat), .unwatch(on: TypedDay(library.today))))
    #expect(receipt.refusal?.description == "There is no viewing of Heat today.")
  }

  @Test func aFutureDayAndAnOverlongNoteAreRefused() async throws {
    let tomorrow = library.today.adding(days: 1)
    #expect(try await log(heat, on: tomorrow.description).refusal?.description == "\(tomorrow) is in the future.")
    #expect(try await log(heat, on: nil, note: String(repeating: "x", count: 100_001)).refusal != nil)
    #expect(try await store.count() == 0)
    try await log(heat, on: "2020-01-01")
    let viewing = try #require(try await newest().first)
    let edit = Change.editViewings(heat, [viewing.key], from: viewing.details, to: ViewingDetails(day: tomorrow))
    #expect(try await store.apply(edit).refusal != nil)
    #expect(try await newest() == [viewing])
  }

  @Test func returningToToWatchKeepsTodaysViewingIfItHasANote() async throws {
    try await log(heat, on: library.today.description, note: "Again soon")
    try await store.toggleWatched(heat)
    #expect(try await library.names(Filter()) == ["Heat"])
    #expect(try await newest().map(\.details.note) == ["Again soon"])
  }

  @Test func aViewingThatTwoJoinedTitlesTellOfMovesAndGoesAsOne() async throws {
    try await logTwins()
    let viewing = try #require(try await newest().first)
    try await store.apply(.editViewings(heat, [viewing.key], from: viewing.details, to: .init(day: Day("2021-01-01"))))
    #expect(try await lines() == ["2021-01-01 Heat"])
    for change in [Change.deleteViewings(heat, [viewing.key]), .viewing(Subject(heat), .unwatch(on: nil))] {
      try await store.apply(change)
      #expect(try await lines() == [])
      try await store.apply(.undo)
    }
  }

  @Test(arguments: ["2020-01-01", nil])
  func aNewViewingOfJoinedTitlesIsNeverTakenForATwin(day: String?) async throws {
    let twin = item("imdb:movie:tt0000001", "Chaleur", 1995) { $0.overview = "A heist." }
    try await log(twin, on: "2020-01-01")
    try await store.save(heat)
    try await store.refresh(heat.id, with: Detail(item("tmdb:movie:1", "Heat", 1995) { $0.aliases = [twin.id] }))
    try await log(heat, on: day, rating: 7)
    #expect(try await store.answer(HistoryQuery(heat)).viewings.map { $0.details.rating ?? 0 }.sorted() == [0, 7])
  }
}
