import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// A file with no ids that has another day than before. The library's clock shows 2023-11-15.
struct ChangedDayTests {
  let library = TestLibrary()
  let first = TestExport(table: "films.csv", "Salt 2021-03-04")
  let second = TestExport(table: "films.csv", "Salt 2021-04-01")

  @Test(arguments: ["films.csv", "Films (1).csv", "films copy.txt", "films copy 2.csv"])
  func aLaterCopyCorrectsADay(name: String) async throws {
    try await library.importing(first)
    let report = try await library.importing(TestExport(table: name, "Salt 2021-04-01"))
    #expect(try await library.evenings() == ["Salt 2021-04-01"])
    #expect(report.corrected == 1)
    #expect(report.viewings == 0)
    #expect(report.notes == ["“Salt” was moved from 2021-03-04 to 2021-04-01, which the file has in its place."])
    let again = try await library.importing(TestExport(table: name, "Salt 2021-04-01"))
    #expect(again.unchanged + again.unmatched == 1)
    #expect(again.notes == [])
  }

  @Test func aCorrectionCanBeUndoneAndMadeAgain() async throws {
    try await library.importing(first)
    let before = try await library.store.snapshot()
    try await library.importing(second)
    try await library.store.apply(.undo)
    #expect(try await library.store.snapshot() == before)
    #expect(try await library.importing(second).corrected == 1)
  }

  @Test func aDayCanBeChangedBackOrComeBackAsARowOfItsOwn() async throws {
    for file in [first, second, first] { try await library.importing(file) }
    #expect(try await library.evenings() == ["Salt 2021-03-04"])
    try await library.importing(second)
    try await library.importing(TestExport(table: "films.csv", "Salt 2021-03-04", "Salt 2021-04-01"))
    #expect(try await library.evenings() == ["Salt 2021-03-04", "Salt 2021-04-01"])
  }

  @Test func anOldCopyUnderAnotherNameDoesNotBringTheOldDayBack() async throws {
    for file in [first, second, TestExport(table: "old.csv", "Salt 2021-03-04")] { try await library.importing(file) }
    #expect(try await library.evenings() == ["Salt 2021-04-01"])
  }

  @Test func aRenamedCopyIsKnownByWhatItRetells() async throws {
    try await library.importing(TestExport(table: "may.csv", "Fog 2021-01-01", "Moth 2021-02-02"))
    try await library.importing(TestExport(table: "june.csv", "Fog 2021-01-01", "Moth 2021-02-02", "Salt 2021-03-04"))
    try await library.importing(TestExport(table: "july.csv", "Fog 2021-01-01", "Moth 2021-02-02", "Salt 2021-04-01"))
    #expect(try await library.evenings() == ["Fog 2021-01-01", "Moth 2021-02-02", "Salt 2021-04-01"])
  }

  @Test func anOldCopyIsNotTakenForANewOneByWhatItRetells() async throws {
    for (name, day) in [("films.csv", "03-04"), ("films.csv", "04-01"), ("old.csv", "03-04")] {
      try await library.importing(TestExport(table: name, "Fog 2021-01-01", "Moth 2021-02-02", "Salt 2021-\(day)"))
    }
    #expect(try await library.evenings() == ["Fog 2021-01-01", "Moth 2021-02-02", "Salt 2021-04-01"])
  }

  @Test(arguments: [("2021-03-04", "2021-06-01"), ("2031-03-04", "2021-03-04")])
  func aFarDayIsCorrectedIfBothFilesCouldHaveHadIt(old: String, new: String) async throws {
    for day in [old, new] {
      try await library.importing(TestExport(table: "films.csv", "Salt \(day)", "Tin 2022-01-01"))
    }
    #expect(try await library.evenings() == ["Salt \(new)", "Tin 2022-01-01"])
  }

  @Test func theOtherOrderOfDayAndMonthCorrectsEveryDay() async throws {
    try await library.importing(TestExport(table: "films.csv", "Salt 2021-01-09", "Tin 2021-02-10"))
    try await library.importing(TestExport(table: "films.csv", "Salt 2021-09-01", "Tin 2021-10-02"))
    #expect(try await library.evenings() == ["Salt 2021-09-01", "Tin 2021-10-02"])
  }

  @Test func oneSwappedDayAmongOthersMayBeARewatch() async throws {
    try await library.importing(TestExport(table: "films.csv", "Salt 2021-02-11", "Tin 2021-01-05"))
    #expect(
      try await library.importing(TestExport(table: "films.csv", "Salt 2021-11-02", "Tin 2021-01-05"))
        .saysThatBothAreKept)
  }

  @Test(arguments: ["", "halloween "]) func twoYearsFilesHaveTwoViewings(name: String) async throws {
    try await library.importing(TestExport(table: name + "2021.csv", "Salt 2021-03-04"))
    let report = try await library.importing(TestExport(table: name + "2022.csv", "Salt 2022-03-04"))
    #expect(report.notes == [])
    try await library.importing(TestExport(table: name + "2021.csv", "Salt 2021-03-04", "Salt 2021-09-09"))
    #expect(try await library.evenings() == ["Salt 2021-03-04", "Salt 2021-09-09", "Salt 2022-03-04"])
  }

  @Test(arguments: [
    TestExport(table: "films.csv", "Salt 2022-03-04", "Tin 2022-05-05"),
    TestExport(table: "other.csv", "Salt 2022-03-04", "Fog 2021-01-01"),
    TestExport(table: "other.csv", "Salt 2021-03-05"),
    TestExport(table: "other.csv", "Salt 2021-09-09", "Fog 2021-08-08"),
    TestExport(table: "films.csv", "Salt 2021-03-20", "Fog 2021-01-20"),
    TestExport(table: "films.csv", "Salt 2022-03-04", "Fog 2021-01-01"),
    TestExport(table: "films.csv", "Salt 2023-11-20", "Fog 2021-01-01"),
  ])
  func whatMayBeARewatchIsKeptAndSaidToBe(file: TestExport) async throws {
    try await library.importing(TestExport(table: "films.csv", "Salt 2021-03-04", "Fog 2021-01-01"))
    library.advance(days: 10)
    let report = try await library.importing(file)
    #expect(try await library.evenings().count { $0.hasPrefix("Salt") } == 2)
    #expect(report.corrected == 0)
    #expect(report.saysThatBothAreKept)
  }

  @Test(arguments: ["2020-01-01", "2021-04-01"]) func aDayThatWasSetHereStays(own: String) async throws {
    try await library.importing(first)
    try await library.editFirstViewing { $0.day = Day(own) }
    let report = try await library.importing(second)
    #expect(try await library.evenings() == ["Salt \(own)"])
    #expect(report.corrected == 0)
    #expect(report.notes.count == (own == "2021-04-01" ? 0 : 1))
  }

  @Test func aDeletedViewingStaysDeletedOnItsNewDay() async throws {
    try await library.importing(first)
    try await library.deleteFirstViewing()
    #expect(try await library.importing(second).deleted == 1)
    #expect(try await library.evenings() == [])
  }

  @Test func onlyTheEpisodeWhoseDayChangedMoves() async throws {
    let table = "Title,Season,Episode,Watched Date\nFerry,1,1,2021-03-04\nFerry,1,2,2021-03-05"
    try await library.importing(TestExport(["shows.csv": table]))
    try await library.importing(
      TestExport(["shows.csv": table.replacing("03-04", with: "03-01") + "\nFerry,1,3,2021-03-04"]))
    #expect(try await library.evenings() == ["S1 E1 2021-03-01", "S1 E2 2021-03-05", "S1 E3 2021-03-04"])
  }

  @Test func aCorrectionIsOneViewingWithAnotherMachinesImportOfTheLaterCopy() async throws {
    let two = try TwoLibraries()
    for file in [first, second] { try await two.laptop.importing(file) }
    try await two.server.importing(second)
    try await two.sync()
    #expect(try await two.both { try await $0.evenings() } == ["Salt 2021-04-01"])
    try await two.server.importing(TestExport(table: "films.csv", "Salt 2021-04-07"))
    try await two.sync()
    #expect(try await two.both { try await $0.evenings() } == ["Salt 2021-04-07"])
  }

  @Test func twoMachinesCorrectionsAreSettledByTheNextImport() async throws {
    for days in [["03-10", "03-20"], ["03-20", "03-10"], ["03-11", "03-21"], ["03-21", "03-11"]] {
      let two = try TwoLibraries()
      let files = days.map { TestExport(table: "films.csv", "Salt 2021-\($0)") }
      try await two.laptop.importing(first)
      try await two.sync()
      try await two.laptop.importing(files[0])
      try await two.server.importing(files[1])
      try await two.sync()
      try await two.server.importing(files[1])
      try await two.sync()
      #expect(try await two.both { try await $0.evenings() } == ["Salt 2021-\(days[1])"])
    }
  }

  @Test(arguments: TwoLibraries.Way.allCases, [true, false])
  func twoMachinesThatEachImportedOneCopyTakeTheLaterOnesDay(way: TwoLibraries.Way, isLaptopFirst: Bool) async throws {
    for others in [[], ["Fog 2021-01-01", "Moth 2021-02-02"]] {
      let two = try TwoLibraries(way)
      let (earlier, later) = isLaptopFirst ? (two.laptop, two.server) : (two.server, two.laptop)
      later.advance(days: 1)
      try await earlier.importing(TestExport(table: "films.csv", rows: others + ["Salt 2021-03-04"]))
      try await earlier.editFirstViewing { $0.note = "Wet." }
      let copy = TestExport(table: others.isEmpty ? "films.csv" : "new.csv", rows: others + ["Salt 2021-04-01"])
      try await later.importing(copy)
      #expect(try await two.sync().warnings.allSatisfy { $0.contains("from the later import, and stands") })
      #expect(try await two.both { try await $0.evenings() } == others + ["Salt 2021-04-01"])
      #expect(try await two.both { try await $0.notes() } == ["Wet."])
      #expect(try await earlier.importing(copy).notes == [])
      #expect(try await two.sync().came.isEmpty)
    }
  }

  @Test(arguments: TwoLibraries.Way.allCases, [true, false])
  func undoingTheLaterCopyAfterASyncBringsTheEarlierDayBack(way: TwoLibraries.Way, isLaptopFirst: Bool) async throws {
    let two = try TwoLibraries(way)
    let (earlier, later) = isLaptopFirst ? (two.laptop, two.server) : (two.server, two.laptop)
    later.advance(days: 1)
    try await earlier.importing(TestExport(table: "films.csv", "Fog 2021-01-01", "Salt 2021-03-04"))
    try await later.importing(TestExport(table: "films.csv", "Fog 2021-01-01", "Salt 2021-04-01"))
    try await two.sync()
    for (change, day) in [(Change.undo, "2021-03-04"), (.redo, "2021-04-01")] {
      try await two.make(change, on: later)
      try await two.sync()
      #expect(try await two.both { try await $0.evenings() } == ["Fog 2021-01-01", "Salt \(day)"])
    }
  }

  @Test(arguments: [["A1", "sync", "A5", "B9"], ["A1", "sync", "B9", "A5"], ["A1", "B5", "A9"], ["B1", "A9", "B5"]])
  func theLastCopyToBeImportedStands(steps: [String]) async throws {
    let two = try TwoLibraries()
    for step in steps {
      for library in [two.laptop, two.server] { library.advance(days: 0.1) }
      if step == "sync" { try await two.sync() }
      guard let day = step.last, day.isNumber else { continue }
      try await (step.first == "A" ? two.laptop : two.server).importing(
        TestExport(table: "films.csv", "Salt 2021-03-0\(day)"))
    }
    try await two.sync()
    #expect(try await two.both { try await $0.evenings() } == ["Salt 2021-03-0\(steps.last?.suffix(1) ?? "")"])
  }

  @Test func twoRowsWithNotesOfTheirOwnMayBeTwoViewings() async throws {
    for row in ["04,With Ann", "09,With Bob"] {
      let file = TestExport(["films.csv": "Title,Year,Watched Date,Notes\nSalt,1990,2021-03-\(row)"])
      #expect(try await library.importing(file).saysThatBothAreKept == row.hasSuffix("Bob"))
    }
  }

  @Test func aRewatchThatAMachineImportedKnowinglyStaysOneAfterASync() async throws {
    let two = try TwoLibraries()
    try await two.laptop.importing(first)
    try await two.sync()
    two.server.advance(days: 1)
    try await two.server.importing(TestExport(table: "films.csv", "Salt 2021-03-04", "Salt 2021-03-09"))
    #expect(try await two.sync().warnings == [])
    #expect(try await two.both { try await $0.evenings() } == ["Salt 2021-03-04", "Salt 2021-03-09"])
  }

  @Test(arguments: [true, false]) func aRowThatOneMachineFilledInIsNoCorrection(isLater: Bool) async throws {
    let two = try TwoLibraries()
    let common = ["Fog 2021-01-01", "Moth 2021-02-02"]
    try await two.laptop.importing(TestExport(table: "films.csv", common[0]))
    try await two.sync()
    two.laptop.advance(days: 2)
    two.server.advance(days: isLater ? 3 : 1)
    try await two.laptop.importing(TestExport(table: "films.csv", rows: common))
    try await two.server.importing(TestExport(table: "films.csv", rows: common + ["Fog 2021-01-20"]))
    try await two.sync()
    #expect(try await two.both { try await $0.evenings() } == [common[0], "Fog 2021-01-20", common[1]])
  }

  @Test(arguments: [("2021.csv", "2022.csv", false), ("films.csv", "films.csv", true)])
  func aSyncSaysWhatMayBeARewatch(one: String, other: String, isTold: Bool) async throws {
    let two = try TwoLibraries()
    two.server.advance(days: 1)
    try await two.laptop.importing(TestExport(table: one, "Salt 2021-03-04"))
    try await two.server.importing(TestExport(table: other, "Salt 2022-03-04"))
    #expect(try await two.sync().warnings.contains { $0.contains("2021-03-04 and 2022-03-04") } == isTold)
    #expect(try await two.both { try await $0.evenings() } == ["Salt 2021-03-04", "Salt 2022-03-04"])
  }

  @Test(arguments: [
    (Witness.netflixHistory, "2021-03-05", 1), (.netflixHistory, "2021-03-11", 2), (.netflixHistory, "2021-02-01", 2),
    (.netflixActivity, "2021-03-05", 2),
  ])
  func netflixMovesAViewingOnlyToTheNextDay(witness: Witness, day: String, viewings: Int) async throws {
    try await library.importing(witness.export(of: [Evening(.film(0), on: "2021-03-04")]))
    try await library.importing(witness.export(of: [Evening(.film(0), on: day)]))
    #expect(try await library.evenings().count == viewings)
    #expect(try await library.evenings().contains("Frost Harbour \(day)"))
  }

  @Test(arguments: [("2021-03-09", 1, true), ("2021-03-09", 2, false), ("2022-03-09", 1, false)])
  func aServicesLastViewingIsCorrectedUnlessItMayBeARewatch(day: String, plays: Int, isCorrected: Bool) async throws {
    func export(_ day: String, plays: Int) -> TestExport {
      let film = #""movie":{"title":"Salt","year":1990,"ids":{"tmdb":1}}"#
      return TestExport([
        "watched-movies.json": #"[{"plays":\#(plays),"last_watched_at":"\#(day)T20:00:00Z",\#(film)}]"#
      ])
    }
    try await library.importing(export("2021-03-04", plays: 1))
    let report = try await library.importing(export(day, plays: plays))
    #expect(try await library.evenings() == (isCorrected ? [] : ["Salt 2021-03-04"]) + ["Salt \(day)"])
    #expect(report.saysThatBothAreKept == !isCorrected)
  }

  @Test func aCopyOfTheLibraryStillKnowsTheFile() async throws {
    try await library.importing(first)
    let other = TestLibrary()
    try await other.importing(library.exported(.json).text.utf8)
    try await other.importing(second)
    #expect(try await other.evenings() == ["Salt 2021-04-01"])
  }

  private func rated(_ name: String, _ rows: String...) -> TestExport {
    let rest = ["Fog,1990,2021-01-01,5,", "Moth,1990,2021-02-02,6,", "Reed,1990,2021-02-20,7,"]
    return TestExport([name: (["Title,Year,Watched Date,Rating10,Notes"] + rest + rows).joined(separator: "\n")])
  }

  @Test(arguments: ["films.csv", "my diary.csv"]) func aLaterCopyCorrectsARatingAndANote(name: String) async throws {
    try await library.importing(rated("films.csv", "Salt,1990,2021-03-04,2,Teh end"))
    let before = try await library.store.snapshot()
    let report = try await library.importing(rated(name, "Salt,1990,2021-03-04,9,The end"))
    #expect(report.notes == ["“Salt” now has the day, rating or note that it has in the file."])
    #expect(try await library.ratings() == [5, 6, 7, 9])
    #expect(try await library.notes() == ["The end"])
    try await library.store.apply(.undo)
    #expect(try await library.store.snapshot() == before)
  }

  @Test func aLaterCopyLeavesARatingThatWasSetHere() async throws {
    try await library.importing(rated("films.csv", "Salt,1990,2021-03-04,2,"))
    let salt = try #require(try await library.all().first { $0.item.name == "Salt" }).item
    try await library.store.apply(.rate([salt], 3))
    let report = try await library.importing(rated("films.csv", "Salt,1990,2021-03-04,9,"))
    #expect(try await library.ratings() == [3, 5, 6, 7])
    #expect(report.notes.contains("“Salt” is rated 9 in the file. Your rating of 3 was kept."))
  }

  @Test func aNameThatWasCorrectedInALaterCopyIsPointedOut() async throws {
    try await library.importing(rated("films.csv", "Slat,1990,2021-03-04,2,"))
    let report = try await library.importing(rated("films.csv", "Salt,1990,2021-03-04,2,", "Tar,1990,2021-05-05,2,"))
    #expect(report.notes.count == 1)
    #expect(
      report.notes.first?.hasPrefix("“Slat (1990)” has left the file, and “Salt (1990)” is new on its day.") == true)
  }
}
