import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// The viewings of store 2, which have no origins, beside what comes after the upgrade.
struct UpgradedViewingTests {
  let library = TestLibrary()
  let late = Evening(.film(0), on: "2021-03-04", hour: 19, zone: -8)

  private func importOlder(_ export: TestExport, zone: Int = 0, isNamed: Bool = true) async throws {
    try await library.importAsStore2(export.read().moved(toZone: zone), named: isNamed ? export.files.keys.first : nil)
  }

  @Test(arguments: [Witness.trakt, .letterboxd, .tvTime], [false, true])
  func theFirstImportCorrectsADay(witness: Witness, isNamed: Bool) async throws {
    func export(_ day: String) -> TestExport {
      let days = [day, "2021-01-01", "2021-01-02"].prefix(isNamed ? 1 : 3)
      return witness.export(
        of: days.enumerated().map { Evening(witness == .tvTime ? .episode($0 + 1) : .film($0), on: $1, id: $0) })
    }
    try await importOlder(export("2021-03-04"), isNamed: isNamed)
    let before = try await library.evenings()
    let day = isNamed ? "2021-06-01" : "2021-04-01"
    #expect(try await library.importing(export(day)).corrected == 1)
    #expect(try await library.evenings() == before.map { $0.replacing("2021-03-04", with: day) })
    try await library.store.apply(.undo)
    #expect(try await library.evenings() == before)
  }

  @Test func anotherFilesDayIsNotCorrected() async throws {
    try await importOlder(TestExport(table: "2021.csv", "Salt 2021-03-04"))
    try await library.importing(TestExport(table: "2022.csv", "Salt 2022-03-04"))
    #expect(try await library.evenings() == ["Salt 2021-03-04", "Salt 2022-03-04"])
  }

  @Test(arguments: [false, true]) func norIsAFarDayThatMayBeAnotherTrackers(isNamed: Bool) async throws {
    func evenings(_ day: String) -> [Evening] {
      [day, "2021-01-01", "2021-01-02", "2022-01-01"].enumerated().map { Evening(.film($0), on: $1, id: $0) }
    }
    try await importOlder(Witness.trakt.export(of: evenings("2021-03-04")), isNamed: isNamed)
    var other = Witness.trakt.export(of: evenings("2021-09-09"))
    other = TestExport(["another.json": try #require(other.files.values.first)])
    #expect(try await library.importing(other).saysThatBothAreKept)
    #expect(try await library.evenings().count == 5)
  }

  @Test func store1sViewingsAreNoFiles() async throws {
    let rows = ["Fog 2021-01-01", "Moth 2021-02-02"]
    try await importOlder(TestExport(table: "a.csv", rows[0], rows[1], "Salt 2021-03-04"), isNamed: false)
    try library.execute("UPDATE viewings SET created = 0")
    try await library.importing(TestExport(table: "films.csv", rows[0], rows[1], "Salt 2021-03-20"))
    #expect(try await library.evenings() == rows + ["Salt 2021-03-04", "Salt 2021-03-20"])
  }

  @Test(arguments: ["2021-03-05", "2020-01-01"]) func aDayThatStore2TypedOutlastsASync(day: String) async throws {
    let two = try TwoLibraries()
    let export = Witness.trakt.export(of: [late])
    try await two.laptop.importAsStore2(export.read().moved(toZone: -8), named: nil)
    try await two.sync()
    try await two.laptop.editFirstViewing { $0.day = Day(day) }
    try two.laptop.execute("UPDATE viewings SET edited = NULL; DELETE FROM field_times WHERE field = 'edited'")
    try await two.server.importing(export, zone: -8)
    try await two.sync()
    try await two.server.importing(export, zone: -8)
    try await two.sync()
    #expect(try await two.both { try await $0.evenings() } == ["Frost Harbour \(day)"])
  }

  @Test func anUndoPartsWhatWasJoined() async throws {
    let export = Witness.trakt.export(of: [late])
    for zone in [-8, 0] { try await importOlder(export, zone: zone) }
    try await library.importing(export, zone: 0)
    try await library.store.apply(.undo)
    #expect(try await library.evenings() == ["Frost Harbour 2021-03-04", "Frost Harbour 2021-03-05"])
  }

  @Test func aDayThatTheUserMovedStays() async throws {
    try await importOlder(TestExport(table: "films.csv", "Salt 2021-03-04"))
    try library.execute("UPDATE viewings SET day = '2020-01-01'")
    try await library.importing(TestExport(table: "films.csv", "Salt 2021-06-01"))
    #expect(try await library.viewings(of: library.all()[0].item) == ["2020-01-01"])
  }

  @Test(arguments: [-8, nil], [[-8, 0], [0, -8]])
  func whatTwoZonesDoubledIsJoined(zone: Int?, then: [Int]) async throws {
    let export = Witness.trakt.export(of: [late])
    for zone in then { try await importOlder(export, zone: zone) }
    try await library.editFirstViewing { $0.note = "Wet." }
    #expect(try await library.evenings().count == 2)
    #expect(try await library.importing(export, zone: zone).corrected == 1)
    #expect(try await library.evenings() == ["Frost Harbour 2021-03-04"])
    #expect(try await library.notes() == ["Wet."])
    #expect(try await library.importing(export, zone: zone).corrected == 0)
    try await library.importing(Witness.trakt.export(of: [Evening(.film(0), on: "2021-06-01")]))
    #expect(try await library.evenings() == ["Frost Harbour 2021-06-01"])
  }

  @Test(arguments: [-8, 0, 9]) func playsOnTwoEveningsInARowStayTwo(zone: Int) async throws {
    let export = Witness.tvTime.export(
      of: [4, 5].map { Evening(.episode(1), on: "2021-03-0\($0)", hour: 19, zone: -8, id: $0) })
    for zone in [-8, 0] { try await importOlder(export, zone: zone) }
    #expect(try await library.evenings().count == 3)
    try await library.importing(export, zone: zone)
    #expect(try await library.evenings().count == 2)
  }

  @Test func anotherFilesRewatchOnTheNextDayIsNotJoined() async throws {
    let export = Witness.trakt.export(of: [late])
    try await importOlder(export, zone: -8)
    try await importOlder(TestExport(["mine.csv": "Title,TMDB ID,Watched Date\nFrost Harbour,1,2021-03-05"]))
    #expect(try await library.importing(export, zone: -8).saysThatBothAreKept)
    #expect(try await library.evenings() == ["Frost Harbour 2021-03-04", "Frost Harbour 2021-03-05"])
  }

  @Test func anEveningThatOnlyAServerImportedMovesToTheUsersDay() async throws {
    let export = Witness.trakt.export(of: [late])
    try await importOlder(export)
    #expect(try await library.importing(export, zone: -8).corrected == 1)
    #expect(try await library.evenings() == ["Frost Harbour 2021-03-04"])
  }

  /// The fixture has Low Ferry logged by hand on 2022-01-02 and then deleted, and Tin Orchard imported from `a.csv`.
  private func upgrade(_ library: TestLibrary, after sql: String = "") async throws -> [Item] {
    try library.writeVersion2Store()
    try library.execute("UPDATE viewings SET deleted = 0;" + sql)
    library.clock.withLock { $0 = Date(timeIntervalSince1970: 1_798_800_000) }
    return try await library.all().map(\.item).sorted { $0.name < $1.name }
  }

  @Test(arguments: ["", "DELETE FROM inverses; UPDATE viewings SET changed = created"])
  func aHandLogFromBeforeTheUpgradeAndOneFromAfterAreTwo(sql: String) async throws {
    let films = try await upgrade(library, after: sql)
    for (film, day) in zip(films, ["2022-01-02", "2021-05-06"]) {
      try await library.store.apply(.viewing(Subject(film), .log(ViewingDetails(day: Day(day)))))
    }
    let diary = ["Low Ferry 2022-01-02", "Low Ferry 2022-01-02", "Tin Orchard 2021-05-06"]
    #expect(try await library.evenings() == diary)
    let copy = TestLibrary()
    try await copy.importing(library.exported(.json).text.utf8)
    #expect(try await copy.evenings() == diary)
  }

  @Test func aHandLogOnAnotherMachineIsStillTheSameViewing() async throws {
    let two = try TwoLibraries()
    let films = try await upgrade(two.laptop)
    two.server.clock.withLock { $0 = two.laptop.now }
    try await two.sync()
    try await two.make(.viewing(Subject(films[0]), .log(ViewingDetails(day: Day("2022-01-02")))), on: two.server)
    try await two.sync()
    #expect(try await two.both { try await $0.evenings() } == ["Low Ferry 2022-01-02", "Tin Orchard 2021-05-06"])
  }

  @Test func theUpgradeFindsFilesAndFormerDaysInTheHistory() async throws {
    let moving =
      "INSERT INTO inverses SELECT 5, 9, 'viewings', title, id, 'day', '2020-02-02' FROM viewings WHERE note = 'Taken back'"
    _ = try await upgrade(library, after: moving)
    let viewings = try await library.store.read {
      try $0.database.all(Viewing.table.selectSQL + " ORDER BY day", read: Viewing.init)
    }
    #expect(viewings?.map(\.source?.fileName) == ["a.csv", nil])
    #expect(viewings?.map(\.formerDays.first) == [nil, Day("2020-02-02")])
  }
}
