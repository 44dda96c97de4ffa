import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// Blossom's CSV from before a day was corrected.
struct OutdatedExportTests {
  enum Correction: CaseIterable { case byHand, byTrakt, byTable }

  private func log(in library: TestLibrary, for correction: Correction) async throws {
    switch correction {
    case .byHand:
      let details = ViewingDetails(day: Day("2021-03-04"), note: "Wet.")
      try await library.store.apply(.viewing(Subject(Serial.film(0)), .log(details)))
    case .byTrakt: try await library.hear(.trakt, of: [Evening(.film(0), on: "2021-03-04")])
    case .byTable: try await library.importing(TestExport(table: "films.csv", "Salt 2021-03-04"))
    }
  }

  private func make(_ correction: Correction, in library: TestLibrary) async throws {
    switch correction {
    case .byHand: try await library.editFirstViewing { $0.day = Day("2021-04-01") }
    case .byTrakt: try await library.hear(.trakt, of: [Evening(.film(0), on: "2021-04-01")])
    case .byTable: try await library.importing(TestExport(table: "films.csv", "Salt 2021-04-01"))
    }
  }

  @Test(arguments: Correction.allCases, [false, true])
  func itDoesNotBringTheOldDayBack(correction: Correction, isImportedElsewhere: Bool) async throws {
    let two = try TwoLibraries()
    try await log(in: two.laptop, for: correction)
    let export = try await two.laptop.exported(.csv).text
    try await make(correction, in: two.laptop)
    try await (isImportedElsewhere ? two.server : two.laptop).importing(export.utf8)
    try await two.sync()
    #expect(try await two.both { try await $0.evenings().map { $0.suffix(10) } } == ["2021-04-01"])
  }

  @Test(arguments: [Correction.byHand, .byTrakt]) func norDoesTheExportForLetterboxd(correction: Correction)
    async throws
  {
    let library = TestLibrary()
    try await log(in: library, for: correction)
    let export = try await library.exported(.letterboxdDiary).text
    try await make(correction, in: library)
    let report = try await library.importing(export.utf8)
    #expect(try await library.evenings() == ["Frost Harbour 2021-04-01"])
    #expect(report.notes.contains { $0.hasSuffix("Yours was kept.") })
  }

  @Test func itDoesNotBringBackWhatWasCorrectedAndThenDeleted() async throws {
    let library = TestLibrary()
    try await log(in: library, for: .byTrakt)
    let export = try await library.exported(.csv).text
    try await make(.byTrakt, in: library)
    try await library.deleteFirstViewing()
    try await library.importing(export.utf8)
    #expect(try await library.evenings() == [])
  }

  @Test func aLibraryThatIsFedByExportsKeepsTheCorrection() async throws {
    let library = TestLibrary()
    try await log(in: library, for: .byTrakt)
    let old = try await library.exported(.csv).text
    let other = TestLibrary()
    for text in [old, old.replacing("2021-03-04,", with: "2021-03-09,"), old] { try await other.importing(text.utf8) }
    #expect(try await other.evenings() == ["Frost Harbour 2021-03-09"])
  }

  @Test func aDayThatTheLibraryNeverHadIsAddedAndRemarkedOn() async throws {
    let library = TestLibrary()
    try await log(in: library, for: .byTrakt)
    let edited = try await library.exported(.csv).text.replacing("2021-03-04,", with: "2021-03-09,")
    #expect(try await library.importing(edited.utf8).saysThatBothAreKept)
    #expect(try await library.evenings().count == 2)
  }
}
