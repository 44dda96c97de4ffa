import Platform
import Testing

@testable import Catalog
@testable import Library

/// A deletion removes only what the deleter had seen, and a wrong date spoils no later change.
struct UnseenChangeTests {
  private let heat = item("tmdb:movie:1", "Heat", 1995)
  private let ran = item("tmdb:movie:2", "Ran", 1985)
  private let dark = item("tmdb:tv:1", "Dark", 2017)

  private func logging(_ subject: Subject, rating: Int? = nil, note: String? = nil) -> Change {
    .viewing(subject, .log(ViewingDetails(day: Day("2020-01-01"), rating: rating, note: note)))
  }

  @Test(arguments: TwoLibraries.Way.allCases) func episodesOutliveTheirShowsRemoval(way: TwoLibraries.Way) async throws
  {
    let two = try TwoLibraries(way)
    try await two.make(.save(dark, nil), on: two.laptop)
    try await two.sync()
    for number in 1...26 {
      try await two.make(logging(Subject(dark, .at(1, number), episodes: .unavailable("offline"))), on: two.server)
    }
    try await two.make(.remove([dark]), on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.store.answer(DiaryQuery()).lines.flatMap(\.viewings).count } == 26)

    try await two.make(.remove([dark]), on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.names() } == [])
  }

  @Test(arguments: TwoLibraries.Way.allCases, [true, false])
  func aChangedRatingOutlivesTheDeletionOfTheOldOne(way: TwoLibraries.Way, isTitleRemoved: Bool) async throws {
    let two = try TwoLibraries(way)
    try await two.make(.rate([heat], 5), on: two.laptop)
    try await two.sync()
    try await two.make(.rate([heat], 9), on: two.server)
    try await two.make(isTitleRemoved ? .remove([heat]) : .rate([heat], nil), on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [9])
  }

  @Test(arguments: TwoLibraries.Way.allCases, [7, 9])
  func clearingOnesOwnLaterRatingLeavesTheOtherMachines(way: TwoLibraries.Way, own: Int) async throws {
    let two = try TwoLibraries(way)
    try await two.make(.save(heat, nil), on: two.laptop)
    try await two.sync()
    try await two.make(.rate([heat], 9), on: two.server)
    for rating in [own, nil] {
      try await two.make(.rate([heat], rating), on: two.laptop)
      if way == .folder { try await two.syncFolder(of: two.laptop) }
    }
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [9])
  }

  @Test(arguments: TwoLibraries.Way.allCases, [true, false])
  func aNewNoteStaysOnItsViewing(way: TwoLibraries.Way, isViewingDeleted: Bool) async throws {
    let two = try TwoLibraries(way)
    try await two.make(logging(Subject(heat), note: "First"), on: two.laptop)
    try await two.sync()
    try await two.make(two.server.editing(note: "Second"), on: two.server)
    let emptying = try await two.laptop.editing(note: "")
    try await two.make(isViewingDeleted ? .remove([heat]) : emptying, on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.notes() } == ["Second"])
    #expect(try await two.both { try await $0.lostNotes() } == [])
  }

  @Test func clearingOnesOwnRatingLeavesTheSameOneThatWasImportedElsewhere() async throws {
    let two = try TwoLibraries()
    try await two.server.importing("Title,Year,TMDB ID,Rating10\nHeat,1995,1,8".utf8)
    for rating in [8, nil] { try await two.make(.rate([heat], rating), on: two.laptop) }
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [8])
  }

  @Test func aRatingThatGaveWayDoesNotComeBackFromAMachineThatIsBehind() async throws {
    let two = try TwoLibraries()
    let third = TestLibrary()
    try await two.make(.rate([heat], 9), on: two.server)
    _ = try await HostSync(library: third.store, channel: Wire(to: two.server.store), host: "far").run(SyncOptions())
    try await two.make(.rate([heat], 7), on: two.laptop)
    try await two.sync()
    try await two.make(.rate([heat], nil), on: two.laptop)
    try await two.connect(Wire(to: third.store))
    #expect(try await third.ratings() + two.laptop.ratings() == [0, 0])
  }

  @Test(arguments: TwoLibraries.Way.allCases) func anEarlierEntryKeepsItsList(way: TwoLibraries.Way) async throws {
    let two = try TwoLibraries(way)
    try await two.make(.list("Best", .toggle([heat])), on: two.laptop)
    try await two.sync()
    try await two.make(.list("Best", .toggle([ran])), on: two.server)
    try await two.make(.list("Best", .delete), on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.names(Filter(list: "Best")) } == ["Ran"])
  }

  @Test(arguments: TwoLibraries.Way.allCases) func deletingManyViewingsNeedsAYes(way: TwoLibraries.Way) async throws {
    let two = try TwoLibraries(way)
    let rows = (1...201).map { "Dark,2017,series,1,\($0),2020-01-01" }
    try await two.laptop.importing(
      (["Title,Year,Type,Season,Episode,Watched Date"] + rows).joined(separator: "\n").utf8)
    try await two.sync()
    try await two.make(.remove(two.laptop.all().map(\.item)), on: two.laptop)
    #expect(await syncFailure { try await two.sync() }.contains("would delete 1 title and 201 viewings"))
    #expect(try await two.server.store.count() == 1)
  }

  @Test(arguments: TwoLibraries.Way.allCases, [365.0, -365, 2, -19_000])
  func afterOneChangeUnderAWrongDateTheLaterRatingStillWins(way: TwoLibraries.Way, days: Double) async throws {
    let two = try TwoLibraries(way)
    try await two.make(.rate([heat, ran], 6), on: two.laptop)
    two.laptop.advance(days: days)
    try await two.make(.rate([ran], 7), on: two.laptop)
    two.laptop.advance(days: -days)
    try await two.sync()
    try #require(try await two.both { try await $0.ratings() } == [6, 7])
    for rating in 1...5 { try await two.make(.rate([heat, ran], rating), on: two.laptop) }
    try await two.make(.rate([heat, ran], 10), on: two.server)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [10, 10])
  }

  @Test func aClockThatIsAQuarterOfAnHourFastSpoilsNothingAfterThat() async throws {
    let two = try TwoLibraries()
    two.laptop.advance(days: 15 / 1440)
    try await two.make(.rate([heat], 3), on: two.laptop)
    try await two.sync()
    try await two.make(.rate([heat], 6), on: two.server)
    try await two.make(.rate([heat], 9), on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.ratings() } == [9])
  }

  @Test func aDateThatIsCenturiesAheadStopsNoSync() async throws {
    let two = try TwoLibraries()
    try await two.make(.save(heat, nil), on: two.laptop)
    two.laptop.advance(days: 100_000)
    try await two.make(.rate([heat], 4), on: two.laptop)
    try await two.sync()
    #expect(try await two.server.ratings() == [4])
  }

  @Test func afterAWrongDateAFolderSyncStillSaysWhatWentOut() async throws {
    let two = try TwoLibraries(.folder)
    two.laptop.advance(days: 365)
    try await two.make(.save(ran, nil), on: two.laptop)
    try await two.syncFolder(of: two.laptop)
    two.laptop.advance(days: -365)
    try await two.make(.save(heat, nil), on: two.laptop)
    #expect(try await two.syncFolder(of: two.laptop).went.description == "1 new title")
  }

  @Test(arguments: TwoLibraries.Way.allCases, [true, false])
  func aChangeUnderAWrongDateLosesToALaterOneThatHadNotSeenIt(way: TwoLibraries.Way, isPutRight: Bool) async throws {
    let two = try TwoLibraries(way)
    func change(on library: TestLibrary, rating: Int, day: String) async throws {
      let viewing = try await library.store.answer(DiaryQuery()).lines[0].viewings[0]
      let moved = ViewingDetails(day: Day(day))
      try await two.make(.editViewings(heat, [viewing.key], from: viewing.details, to: moved), on: library)
      try await two.make(.rate([heat], rating), on: library)
    }
    func state(_ library: TestLibrary) async throws -> String {
      "\(try await library.ratings()) \(try await library.viewings(of: heat))"
    }
    try await two.make(logging(Subject(heat)), on: two.laptop)
    try await two.sync()
    try await change(on: two.server, rating: 5, day: "2020-02-02")
    try await two.sync()
    two.laptop.advance(days: 365)
    try await change(on: two.laptop, rating: 3, day: "2020-03-03")
    if isPutRight { two.laptop.advance(days: -365) }
    try await change(on: two.server, rating: 9, day: "2020-04-04")
    try await two.sync()
    #expect(try await two.both(state) == #"[9] ["2020-04-04"]"#)

    try await change(on: two.laptop, rating: 4, day: "2020-05-05")
    try await two.sync()
    #expect(try await two.both(state) == #"[4] ["2020-05-05"]"#)
  }

  @Test func aChangeUnderAWrongDateStillReplacesWhatItHadSeen() async throws {
    let two = try TwoLibraries()
    try await two.make(.add([Addition(heat)], list: "First"), on: two.server)
    try await two.make(.list("First", .rename(to: "Second")), on: two.server)
    try await two.sync()
    two.laptop.advance(days: 365)
    try await two.make(.list("Second", .rename(to: "Third")), on: two.laptop)
    two.laptop.advance(days: -365)
    try await two.sync()
    #expect(try await two.both { try await $0.marks(of: heat)?.lists } == ["Third"])
  }

  @Test func aRewrittenNoteLeavesTheFolder() async throws {
    let two = try TwoLibraries(.folder)
    try await two.make(logging(Subject(heat), note: "Seen with a secret"), on: two.laptop)
    try await two.sync()
    try await two.make(two.laptop.editing(note: "Seen"), on: two.laptop)
    try await two.sync()
    #expect(try await two.both { try await $0.notes() } == ["Seen"])
    #expect(try !two.wordsInFolder().contains("secret"))
  }
}
