import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// Which change stands, by either way of syncing.
struct SyncRuleTests {
  private let heat = item("tmdb:movie:1", "Heat", 1995)
  private let ran = item("tmdb:movie:2", "Ran", 1985)

  private func logging(_ film: Item, on day: String = "2020-01-01", note: String? = nil) -> Change {
    .viewing(Subject(film), .log(ViewingDetails(day: Day(day), rating: nil, note: note)))
  }

  @Test(arguments: TwoLibraries.Way.allCases) func deletionsAndRatingsTravel(way: TwoLibraries.Way) async throws {
    let two = try TwoLibraries(way)
    try await two.make(.rate([heat, ran], 5), on: two.server)
    #expect(try await two.sync().came.description == "2 new titles, 2 new ratings")
    try await two.make(.rate([heat], 9), on: two.laptop)
    try await two.make(.remove([ran]), on: two.server)
    let report = try await two.sync()
    #expect(report.came.description == "1 deleted title, 1 deleted rating")
    #expect(report.went.description == "1 changed rating" && report.went.examples.map(\.name) == ["Heat (1995)"])
    #expect(try await two.both { try await $0.ratings() } == [9])
    #expect(try await two.sync() == SyncReport())
  }

  @Test(arguments: TwoLibraries.Way.allCases) func whatCameInIsOneChangeToUndo(way: TwoLibraries.Way) async throws {
    let two = try TwoLibraries(way)
    try await two.make(logging(heat, note: "Kept"), on: two.laptop)
    try await two.sync()
    let before = try await two.laptop.store.snapshot()
    try await two.make(.remove([heat]), on: two.server)
    try await two.make(.save(ran, nil), on: two.server)
    try await two.sync()
    #expect(try await two.make(two.laptop.undoingLatest(), on: two.laptop).summary.hasPrefix("Undone: Synced with"))
    #expect(try await two.laptop.store.snapshot() == before)
    try await two.sync()
    #expect(try await two.both { try await $0.names() + $0.notes() + $0.lostNotes() } == ["Heat", "Kept"])
  }

  @Test func theLaterRatingWinsEvenIfItIsTheFirstThere() async throws {
    let two = try TwoLibraries()
    try await two.make(.rate([heat], 7), on: two.laptop)
    try await two.make(.rate([heat], 8), on: two.laptop)
    try await two.make(.rate([heat], 3), on: two.server)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [3])
  }

  @Test func aChangeMadeAfterSeeingAnotherWinsOverAClockThatIsAYearAhead() async throws {
    let two = try TwoLibraries()
    two.server.advance(days: 365)
    try await two.make(.rate([heat], 7), on: two.server)
    try await two.sync()
    try await two.make(.rate([heat], 2), on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [2])
  }

  @Test func oneFileImportedOnBothAddsNothingAndOverwritesNoEdit() async throws {
    let two = try TwoLibraries()
    let file = "Title,Year,Rating10,Watched Date,Notes\nHeat,1995,8,2020-01-01,From the file".utf8
    try await two.laptop.importing(file)
    try await two.make(two.laptop.editing(note: "Mine"), on: two.laptop)
    try await two.make(.rate(two.laptop.all().map(\.item), 4), on: two.laptop)
    try await two.make(.save(ran, nil), on: two.server)
    try await two.server.importing(file)
    try await two.sync()
    #expect(try await two.both { try await $0.notes() + $0.lostNotes() } == ["Mine"])
    #expect(try await two.both { try await $0.ratings() } == [0, 4])
  }

  @Test(arguments: [true, false]) func aLibraryThatWasCopiedByAnExportSyncsWithoutDoubles(isSaved: Bool) async throws {
    let two = try TwoLibraries()
    try await two.make(logging(heat, note: "Mine"), on: two.laptop)
    try await two.make(logging(heat), on: two.laptop)
    try await two.make(logging(ran, on: "2021-02-03"), on: two.laptop)
    let file = try await two.laptop.exported(.json).text
    if isSaved { try await two.make(.save(heat, nil), on: two.server) }
    try await two.server.importing(file.utf8, named: "all.json")
    try await two.sync()
    #expect(try await two.both { try await $0.viewings(of: heat) } == ["2020-01-01", "2020-01-01"])
    #expect(try await two.both { try await $0.viewings(of: ran) } == ["2021-02-03"])
    #expect(try await two.both { try await $0.notes() + $0.lostNotes() } == ["Mine"])
  }

  @Test func aShowThatLearnedABetterIDSinceItWasSavedIsNotDoubledByAnExport() async throws {
    let two = try TwoLibraries()
    func export(id: String, alias: String = "", overview: String = "") -> String.UTF8View {
      let item = #"{"id":"\#(id)","name":"Dark","overview":"\#(overview)","genres":[],"aliases":[\#(alias)]}"#
      let episodes = #"[{"day":"2020-01-01","season":1,"episode":1}]"#
      return #"{"format":"blossom-downloads","version":1,"items":[{"item":\#(item),"episodes":\#(episodes)}]}"#.utf8
    }
    try await two.laptop.importing(export(id: "tvmaze:tv:4"), named: "all.json")
    try await two.laptop.importing(
      export(id: "tmdb:tv:1", alias: #""tvmaze:tv:4""#, overview: "Caves."), named: "all.json")
    let file = try await two.laptop.exported(.json).text
    try #require(file.contains(#""id":"tmdb:tv:1""#))
    try await two.server.importing(file.utf8, named: "all.json")
    try await two.sync()
    #expect(try await two.both { try await $0.store.answer(DiaryQuery()).count } == 1)
  }

  @Test func anExportedViewingIsKnownByItsIDUnlessItWasCopied() async throws {
    let library = try TwoLibraries().laptop
    func export(_ days: String...) -> String.UTF8View {
      let viewings = days.map { #"{"day":"\#($0)","id":"abc"}"# }.joined(separator: ",")
      let item = #"{"id":"\#(heat.id)","name":"Heat","overview":"","genres":[],"aliases":[]}"#
      return #"{"format":"blossom-downloads","version":1,"items":[{"item":\#(item),"viewings":[\#(viewings)]}]}"#.utf8
    }
    try await library.importing(export("2020-01-01"), named: "all.json")
    let moved = try await library.importing(export("2020-05-05"), named: "all.json")
    #expect(moved.notes.contains { $0.contains("on 2020-01-01 has another day") })
    #expect(try await library.viewings(of: heat) == ["2020-01-01"])
    try await library.importing(export("2020-01-01", "2020-05-05"), named: "all.json")
    #expect(try await library.viewings(of: heat) == ["2020-01-01", "2020-05-05"])
  }

  @Test(arguments: TwoLibraries.Way.allCases) func anUnseenViewingKeepsItsTitle(way: TwoLibraries.Way) async throws {
    let two = try TwoLibraries(way)
    try await two.make(.add([Addition(heat), Addition(ran)], list: nil), on: two.laptop)
    try await two.sync()
    try await two.make(logging(ran, note: "Too early"), on: two.server)
    try await two.make(.remove([heat, ran]), on: two.laptop)
    try await two.make(logging(heat), on: two.server)
    try await two.sync()
    #expect(try await two.both { try await $0.names() + $0.viewings(of: heat) } == ["Heat", "Ran", "2020-01-01"])
    #expect(try await two.both { try await $0.notes() } == ["Too early"])
    #expect(try await two.both { try await $0.lostNotes() } == [])
  }

  @Test(arguments: TwoLibraries.Way.allCases) func onlyANoteThatNobodySawGoIsKept(way: TwoLibraries.Way) async throws {
    let two = try TwoLibraries(way)
    try await two.make(logging(heat, note: "First"), on: two.laptop)
    try await two.sync()
    for note in ["Second", "Third"] { try await two.make(two.server.editing(note: note), on: two.server) }
    try await two.sync()
    #expect(try await two.both { try await $0.notes() + $0.lostNotes() } == ["Third"])
    try await two.make(two.laptop.editing(note: "Earlier"), on: two.laptop)
    try await two.make(two.server.editing(note: "Later"), on: two.server)
    #expect(try await two.sync().came.lostNotes == 1)
    #expect(try await two.both { try await $0.notes() + $0.lostNotes() } == ["Later", "Earlier"])
    #expect(try await two.server.store.answer(HistoryQuery(heat)).lostNotes == ["Earlier"])
  }

  @Test func aLaterImportElsewhereBringsBackNothingThatWasDeleted() async throws {
    let two = try TwoLibraries()
    let file = "Title,Year,Rating10,Watched Date\nHeat,1995,8,2020-01-01\nRan,1985,6,2020-01-02".utf8
    try await two.laptop.importing(file)
    let saved = try await two.laptop.all().map(\.item)
    try await two.make(.rate([saved[0]], nil), on: two.laptop)
    try await two.make(.remove([saved[1]]), on: two.laptop)
    two.server.advance(days: 1)
    try await two.server.importing(file)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [0])
  }

  @Test func aLaterSaveByHandDoes() async throws {
    let two = try TwoLibraries()
    for change in [Change.save(heat, nil), .remove([heat])] { try await two.make(change, on: two.laptop) }
    try await two.make(.save(heat, nil), on: two.server)
    try await two.sync()
    #expect(try await two.both { try await $0.all().map(\.marks.isToWatch) } == [true])
  }

  @Test(arguments: TwoLibraries.Way.allCases)
  func deletingACopyThatNeverMetTheOtherLeavesItsViewings(way: TwoLibraries.Way) async throws {
    let two = try TwoLibraries(way)
    try await two.make(logging(heat, note: "Kept"), on: two.server)
    for change in [Change.save(heat, nil), .remove([heat])] { try await two.make(change, on: two.laptop) }
    try await two.sync()
    #expect(try await two.both { try await $0.names() + $0.notes() + $0.lostNotes() } == ["Heat", "Kept"])
  }

  @Test func givingTheSameRatingAgainIsALaterChange() async throws {
    let two = try TwoLibraries()
    try await two.make(.rate([heat], 7), on: two.laptop)
    try await two.sync()
    try await two.make(.rate([heat], 3), on: two.server)
    try await two.make(.rate([heat], 7), on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [7])
  }

  @Test func titlesThatGoAndComeBackInOneSyncAreNotCountedAsDeleted() async throws {
    let two = try TwoLibraries()
    let films = manyFilms(25)
    try await two.make(.add(films.map { Addition($0) }, list: nil), on: two.laptop)
    try await two.sync()
    try await two.make(.remove(films), on: two.server)
    try await two.make(.toggleWatched(films), on: two.laptop)
    let report = try await two.sync()
    #expect(report.came.isEmpty && report.went.description == "25 new titles, 25 new viewings")
    #expect(report.went.titleCount == 25)
    #expect(try await two.make(.undo, on: two.laptop).summary == "Undone: Marked 25 items watched")
  }

  @Test func oneTitleUnderTwoIDsBecomesOneWithTheLatestRating() async throws {
    let two = try TwoLibraries()
    let full = item("tmdb:movie:1", "Heat", 1995) { $0.aliases = [ItemID(.imdb, .movie, "tt1")] }
    try await two.make(.rate([full], 5), on: two.laptop)
    try await two.make(.rate([item("imdb:movie:tt1", "Heat", 1995)], 6), on: two.server)
    try await two.make(.rate([full], 9), on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [9])
  }

  @Test func aNamesakeFromAnotherSourceJoinsAndLeavesToWatch() async throws {
    let two = try TwoLibraries()
    try await two.make(logging(heat), on: two.laptop)
    try await two.make(.save(item("starter:movie:heat", "Heat", 1995), nil), on: two.server)
    try await two.sync()
    #expect(try await two.both { try await $0.all().map(\.marks.isToWatch) } == [false])
  }

  @Test(arguments: [true, false]) func aSyncTakesANamesakeOnlyWhereSavingWould(isAmbiguous: Bool) async throws {
    let two = try TwoLibraries()
    let saved = item("tmdb:movie:1", "Heat") { $0.overview = "A heist." }
    let other = item("starter:movie:heat", "Heat") { $0.isAmbiguous = isAmbiguous }
    let alone = TestLibrary()
    for film in [saved, other] { try await alone.store.save(film) }
    try await two.make(.save(saved, nil), on: two.laptop)
    try await two.make(.save(other, nil), on: two.server)
    try await two.sync()
    #expect(try await alone.store.count() == (isAmbiguous ? 2 : 1))
    #expect(try await two.laptop.store.count() == alone.store.count())
  }

  @Test func aWishToWatchAgainStays() async throws {
    let two = try TwoLibraries()
    try await two.make(.save(heat, nil), on: two.server)
    try await two.make(logging(heat), on: two.laptop)
    try await two.make(.toggleWatched([heat]), on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.all().map { $0.marks.isToWatch && $0.marks.isWatched } } == [true])
  }

  @Test func twoFilmsOfOneNameAndYearStayTwo() async throws {
    let two = try TwoLibraries()
    let header = "Title,Year,URL,Rating10\n"
    try await two.laptop.importing((header + "Gift,2015,https://boxd.it/a,3").utf8)
    try await two.server.importing((header + "Gift,2015,https://boxd.it/b,8").utf8)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [3, 8])
  }

  @Test func theUsersMatchOutweighsALaterGuessWhichIsNoStepToUndo() async throws {
    let two = try TwoLibraries()
    try await two.laptop.importing("Heat (1995)\nRan (1985)".utf8, named: "films.txt")
    try await two.sync()
    try await two.make(.match(two.laptop.all()[0].item, to: Addition(heat)), on: two.laptop)
    two.server.advance(days: 1)
    for (row, guess) in try await zip(two.server.all(), [item("imdb:movie:tt9", "Heat", 1995), ran]) {
      try await two.server.store.write(.otherChange) { store in
        let entry = try #require(try store.entry(withAnyOf: row.item.titleIDs))
        try store.identify(entry.titles, of: entry, as: guess)
      }
    }
    #expect(try await two.sync().came.isEmpty)
    #expect(try await two.both { try await $0.all().map(\.item.id) } == [heat.id, ran.id])
    #expect(try await two.server.store.saved(ItemID(.imdb, .movie, "tt9")) == nil)
    #expect(try await two.make(.undo, on: two.laptop).summary.hasPrefix("Undone: Matched"))
  }

  @Test func aListComesBackForALaterTitleAndTwoOfOneNameAreToldApart() async throws {
    let two = try TwoLibraries()
    for name in ["Best", "Old"] { try await two.make(.list(name, .toggle([heat])), on: two.laptop) }
    try await two.sync()
    try await two.make(.list("Best", .delete), on: two.laptop)
    try await two.make(.list("Old", .rename(to: "New")), on: two.laptop)
    for name in ["Best", "New"] { try await two.make(.list(name, .toggle([ran])), on: two.server) }
    try await two.sync()
    let lists = try await two.both { try await $0.store.answer(ListsQuery()).map { "\($0.name): \($0.count)" } }
    #expect(lists == ["Best: 1", "New: 1", "New 2: 1"])
  }

  @Test func aTitleOfAnUnknownKindIsPassedOn() async throws {
    let two = try TwoLibraries()
    try await two.make(.save(heat, nil), on: two.server)
    try two.server.execute("UPDATE titles SET kind = 'game', ids = 'igdb:game:7'")
    try await two.sync()
    #expect(try await two.both { try await $0.store.timedRecords().first?["ids"] } == .text("igdb:game:7"))
  }

  @Test(arguments: TwoLibraries.Way.allCases) func deletingManyTitlesNeedsAYes(way: TwoLibraries.Way) async throws {
    let two = try TwoLibraries(way)
    let films = manyFilms(41)
    try await two.make(.add(films.map { Addition($0) }, list: nil), on: two.laptop)
    try await two.sync()
    try await two.make(.remove(Array(films[..<20])), on: two.laptop)
    try await two.sync()
    try await two.make(.remove(Array(films[20...])), on: two.laptop)
    #expect(await syncFailure { try await two.sync() }.contains("would delete 21 titles"))
    #expect(try await two.server.store.count() == 21)
    try await two.sync(.agreeing)
    #expect(try await two.server.store.count() == 0)
  }
}
