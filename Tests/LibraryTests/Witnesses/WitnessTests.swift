import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// One evening that is told more than once.
struct WitnessTests {
  let library = TestLibrary()
  let film = Serial.film(0)
  let evening = Evening(.film(0), on: "2021-03-04")

  private func onlyViewing() async throws -> LoggedViewing {
    try #require(try await library.store.answer(HistoryQuery(film)).viewings.only)
  }

  @Test(arguments: [Witness.trakt, .netflixActivity])
  func aFileAddsNothingInAnotherZone(witness: Witness) async throws {
    try await library.hear(witness, of: [evening], zone: -8)
    let report = try await library.hear(witness, of: [evening], zone: 9)
    #expect(report.viewings == 0 && report.corrected == 0)
    #expect(try await library.evenings() == ["Frost Harbour 2021-03-04"])
  }

  @Test(arguments: [(24.3, 1), (29.9, 1), (30.1, 2), (44.0, 2)])
  func onlyTheSmallHoursBelongToTheEveningBefore(hour: Double, viewings: Int) async throws {
    try await library.hear(.trakt, of: [Evening(.film(0), on: "2021-03-04", hour: hour, zone: 1)], zone: 1)
    let report = try await library.hear(.letterboxd, of: [evening], zone: 1)
    let days = ["Frost Harbour 2021-03-04", "Frost Harbour 2021-03-05"]
    #expect(try await library.evenings() == Array(days.prefix(viewings)))
    #expect(report.joined == 2 - viewings && report.viewings == viewings - 1)
  }

  @Test func twoRecordsOfOneWitnessAreTwoViewingsAndPairOffOneToOne() async throws {
    try await library.hear(.trakt, of: [evening, Evening(.film(0), on: "2021-03-04", hour: 14, id: 1)])
    try await library.hear(.letterboxd, of: [evening])
    let viewings = try await library.store.answer(HistoryQuery(film)).viewings
    #expect(viewings.map(\.isRewatch) == [true, false])
  }

  @Test(arguments: [Witness.trakt, .letterboxd])
  func aLaterExportCorrectsADayUnlessTheUserHasSetIt(witness: Witness) async throws {
    try await library.hear(witness, of: [evening])
    #expect(try await library.hear(witness, of: [Evening(.film(0), on: "2021-02-01")]).corrected == 1)
    #expect(try await library.evenings() == ["Frost Harbour 2021-02-01"])
    let shown = try await onlyViewing()
    try await library.store.apply(
      .editViewings(film, [shown.key], from: shown.details, to: .init(day: Day("2020-01-01"))))
    try await library.hear(witness, of: [evening])
    #expect(try await library.evenings() == ["Frost Harbour 2020-01-01"])
  }

  @Test(arguments: [false, true])
  func whatWasDeletedStaysDeletedForEveryWitnessThatToldOfIt(wholeTitle: Bool) async throws {
    for witness in [Witness.trakt, .letterboxd] { try await library.hear(witness, of: [evening]) }
    let key = try await onlyViewing().key
    try await library.store.apply(wholeTitle ? .remove([film]) : .deleteViewings(film, [key]))
    for witness in [Witness.trakt, .letterboxd] { #expect(try await library.hear(witness, of: [evening]).deleted > 0) }
    #expect(try await library.evenings().isEmpty)
    #expect(try await library.store.count() == (wholeTitle ? 0 : 1))
  }

  @Test func anImportThatWasUndoneCanBeMadeAgain() async throws {
    try await library.hear(.trakt, of: [evening])
    try await library.store.apply(.undo)
    let report = try await library.hear(.trakt, of: [evening])
    #expect(report.viewings == 1 && report.deleted == 0)
  }

  @Test(arguments: [-10, 0, 13])
  func midnightInGMTIsABareDay(zone: Int) async throws {
    let export = Witness.trakt.export(of: [evening]).changing { $0.replacing("T21:00:07Z", with: "T00:00:00.000Z") }
    #expect(try export.read().moved(toZone: zone).rows.flatMap(\.viewings).map(\.day) == [Day("2021-03-04")])
  }

  @Test func aCopyByCSVIsTheSameViewingOnceTheMachinesSync() async throws {
    let two = try TwoLibraries()
    try await two.make(.viewing(Subject(film), .log(ViewingDetails(day: evening.day, note: "Wet."))), on: two.laptop)
    try await two.server.importing(two.laptop.exported(.csv).text.utf8)
    try await two.sync()
    #expect(try await two.both { try await $0.evenings() } == ["Frost Harbour 2021-03-04"])
    #expect(try await two.both { try await $0.notes() } == ["Wet."])
  }

  @Test func aDayOfRatingIsMarkedAsAnEstimateUntilTheRealOneComes() async throws {
    let ratings = "Date,Name,Year,Letterboxd URI,Rating\n2022-05-06,\(film.name),1990,https://boxd.it/f,4.5"
    try await library.importing(ratings.utf8, named: "ratings.csv", lookup: Serial.lookup())
    #expect(try await library.evenings() == ["Frost Harbour ~2022-05-06"])
    try await library.hear(.trakt, of: [evening])
    #expect(try await library.evenings() == ["Frost Harbour 2021-03-04"])
    #expect(try await library.ratings() == [9])
  }

  @Test(arguments: [-10, 0, 12], [-10, 0, 12])
  func whatStore2ImportedInAnyZoneIsNotImportedAgain(then: Int, now: Int) async throws {
    let evenings = [0, 1, 2].flatMap { day in
      [Evening.Watched.film(0), .episode(5)].enumerated().map { index, watched in
        Evening(watched, on: "2021-03-0\(4 + day)", hour: 11 + 10 * Double(index), id: 2 * day + index)
      }
    }
    var batch = try Witness.trakt.export(of: evenings).read().moved(toZone: then)
    // Store 2 kept a day and the numbers, and no more.
    for (index, row) in batch.rows.enumerated() {
      batch.rows[index].viewings = row.viewings.map { ImportedViewing(day: $0.day, episode: $0.episode?.byNumbers) }
    }
    _ = try await Importer(library: library.store, lookup: nil).run(batch, dryRun: false) { _ in }
    #expect(try await library.hear(.trakt, of: evenings, zone: now).viewings == 0)
    #expect(
      try await library.evenings().map { $0.prefix(5) } == ["Bloom", "Bloom", "Bloom", "Frost", "Frost", "Frost"])
  }

  @Test func onlyAWatchlistGoesToToWatch() async throws {
    let export = TestExport([
      "watchlist.csv": "Date,Name,Year,Letterboxd URI\n2021-01-01,Wanted,2001,https://boxd.it/a",
      "lists/boats.csv": """
      Letterboxd list export v7
      Date,Name,Tags,URL,Description
      2021-01-01,Boats,,https://boxd.it/l,

      Position,Name,Year,URL,Description
      1,Listed,2002,https://boxd.it/b,
      """,
    ])
    try await library.importing(export.zipped)
    #expect(try await library.names(Filter()) == ["Wanted"])
    #expect(try await library.names(Filter(list: "Boats")) == ["Listed"])
  }

  @Test func whatOneMachineLearnsOfAnEpisodeDoesNotUndoAnothersDeletion() async throws {
    let two = try TwoLibraries()
    let export = Witness.trakt.export(of: [Evening(.episode(2), on: "2021-03-04")])
    try await two.laptop.importing(export.zipped)
    try await two.sync()
    let key = try #require(try await two.server.store.answer(DiaryQuery()).lines.first?.viewings.first).key
    try await two.make(.deleteViewings(Serial.show, [key]), on: two.server)
    two.laptop.advance(days: 1)
    _ = await two.laptop.refresher(Serial.lookup()).run()
    let learnt = try await two.laptop.store.read { try $0.entry(recognising: Serial.show)?.viewings.map(\.episodeName) }
    #expect(learnt == ["Thaw"])
    try await two.sync()
    #expect(try await two.both { try await $0.evenings() } == [])
  }

  @Test func aServerInGMTDoesNotMakeTheNextDaysRewatchTheSameEvening() async throws {
    let played = Evening(.film(0), on: "2021-03-04", hour: 19, zone: -8)
    try await library.hear(.trakt, of: [played], zone: -8)
    try await library.hear(.letterboxd, of: [Evening(.film(0), on: "2021-03-05")])
    try await library.hear(.trakt, of: [played], zone: 0)
    #expect(try await library.evenings() == ["Frost Harbour 2021-03-04", "Frost Harbour 2021-03-05"])
  }

  @Test func aPlayThatWasResumedAfterOneMachinesExportIsOneViewing() async throws {
    let two = try TwoLibraries()
    try await two.laptop.hear(.netflixActivity, of: [evening])
    try await two.server.hear(.netflixActivity, of: [evening, Evening(.film(0), on: "2021-03-05", hour: 12)])
    try await two.sync()
    #expect(try await two.both { try await $0.evenings().count } == 1)
  }

  @Test(arguments: [Witness.letterboxd, .netflixHistory, .netflixActivity], [false, true])
  func anotherWitnessDoesNotBringBackADeletedEveningButOnlyANewOne(witness: Witness, wholeTitle: Bool) async throws {
    try await library.hear(.trakt, of: [evening])
    try await library.store.apply(wholeTitle ? .remove([film]) : .deleteViewings(film, [onlyViewing().key]))
    #expect(try await library.hear(witness, of: [evening]).deleted > 0)
    #expect(try await library.store.count() == (wholeTitle ? 0 : 1))
    try await library.hear(witness, of: [evening, Evening(.film(0), on: "2022-01-01", id: 1)])
    #expect(try await library.evenings() == ["Frost Harbour 2022-01-01"])
  }

  @Test func aSlipOfTheHandHoldsBackItsCSVButNoTracker() async throws {
    try await library.store.apply(.viewing(Subject(film), .log(ViewingDetails(day: evening.day))))
    let copy = try await library.exported(.csv).text
    try await library.store.apply(.viewing(Subject(film), .unwatch(on: nil)))
    #expect(try await library.importing(copy.utf8).deleted == 1)
    #expect(try await library.hear(.trakt, of: [evening]).viewings == 1)
  }

  @Test func theUsersOwnRatingOutlastsAnImportAndStaysCleared() async throws {
    let rated = Witness.letterboxd.export(of: [evening]).changing { $0.replacing(",,,,", with: ",2,,,") }
    try await library.store.apply(.viewing(Subject(film), .log(ViewingDetails(day: evening.day, rating: 9))))
    try await library.importing(rated.zipped)
    #expect(try await onlyViewing().details.rating == 9)
    let other = TestLibrary()
    try await other.importing(rated.zipped, lookup: Serial.lookup())
    for rating in [7, nil] { try await other.store.rate(film, rating) }
    #expect(try await other.importing(rated.zipped).deleted == 1)
    #expect(try await other.ratings() == [0])
  }

  @Test func aReviewIsTheSameRecordAsItsDiaryEntry() async throws {
    let header = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
    let review = header + "2021-03-02,Frost Harbour,1990,https://boxd.it/e0,,,Wet.,,2021-03-01"
    try await library.importing(review.utf8, named: "reviews.csv")
    try await library.hear(.letterboxd, of: [evening])
    #expect(try await library.evenings() == ["Frost Harbour 2021-03-04"])
    #expect(try await library.notes() == ["Wet."])
  }

  @Test func aDeletedPlayHoldsBackOnlyOneOfACount() async throws {
    let file = #"[{"tmdb_id":1,"title":"Frost Harbour","in_watchlist":false,"watched":true,"plays":1}]"#
    try await library.importing(file.utf8, named: "seriesguide.json")
    try await library.store.apply(.viewing(Subject(film), .unwatch(on: nil)))
    let report = try await library.importing(file.replacing(#"s":1"#, with: #"s":3"#).utf8, named: "seriesguide.json")
    #expect(report.viewings == 2 && report.deleted == 1)
  }

  @Test func aNoteFindsTheViewingThatIsLeftOrStandsByItself() async throws {
    try await library.hear(.trakt, of: [evening, Evening(.film(0), on: "2021-03-04", hour: 14, id: 1)])
    try await library.store.apply(.viewing(Subject(film), .unwatch(on: nil)))
    let table = "Title,Year,Watched Date,Notes\nFrost Harbour,1990,2021-03-04,With Ana"
    #expect(try await library.importing(table.utf8).deleted == 0)
    #expect(try await library.notes() == ["With Ana"])
    try await library.store.apply(.viewing(Subject(film), .unwatch(on: nil)))
    try await library.importing("- [x] Frost Harbour (1990) - as a child".utf8, named: "films.md")
    #expect(try await library.notes() == ["as a child"])
  }

  @Test(arguments: [false, true]) func onlyADeletedTitleIsSaidToStayDeleted(wholeTitle: Bool) async throws {
    try await library.hear(.trakt, of: [evening])
    try await library.store.apply(wholeTitle ? .remove([film]) : .viewing(Subject(film), .unwatch(on: nil)))
    let rated = Witness.letterboxd.export(of: [evening]).changing { $0.replacing(",,,,", with: ",2,,,") }
    let report = try await library.importing(rated.zipped)
    #expect(report.notes.contains("“Frost Harbour” stays deleted.") == wholeTitle)
    #expect(try await library.ratings() == (wholeTitle ? [] : [4]))
  }

  @Test(arguments: [ExportFormat.csv, .json]) func anEstimateStaysOneThroughAnExport(format: ExportFormat) async throws
  {
    try await library.importing("Title,Year,Your Rating,Date Rated\nFrost Harbour,1990,7,2022-05-06".utf8)
    let other = TestLibrary()
    try await other.importing(library.exported(format).text.utf8)
    #expect(try await other.evenings() == ["Frost Harbour ~2022-05-06"])
  }
}
