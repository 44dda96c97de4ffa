import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// What holds for every service's export.
struct KnownFormatTests {
  static let exports: [TestExport] = [
    LetterboxdImportTests.export, TraktImportTests.export, TVTimeImportTests.export, TVTimeImportTests.tables,
    TVTimeImportTests.documents, SimklImportTests.export, SimklImportTests.table, YamtrackImportTests.export,
    TMDBImportTests.export, IMDbImportTests.export, NetflixImportTests.history,
  ]

  let library = TestLibrary()

  @Test(arguments: exports.indices)
  func aFolderIsReadAsItsZipIs(index: Int) throws {
    let export = Self.exports[index]
    for (path, text) in export.files { _ = try library.file(text.utf8, named: path) }
    #expect(try FileParser.read(library.folder, options: .init()) == FileParser.parse(export.zipped, named: "a.zip"))
  }

  @Test(arguments: exports.indices)
  func nothingIsAddedASecondTimeNorByOneFileOutOfIt(index: Int) async throws {
    let export = Self.exports[index]
    let first = try await library.importing(export.zipped)
    let file = try export.read()
    #expect(first.rows + first.skipped.count == file.rowCount + file.skipped.count && first.titles > 0)
    let records = try await library.store.snapshot()
    try await library.importing(export.zipped)
    #expect(try await library.store.snapshot() == records)
    for (path, text) in export.files where !first.unusedFiles.contains(path) {
      let report = try await library.importing(text.utf8, named: path)
      #expect(report.titles == 0, "\(path)")
      // TV Time's votes have only a name, and a title that is joined by a guess keeps records of its own.
      #expect(report.viewings + report.ratings == 0 || path == "ratings-live-votes.csv", "\(path)")
    }
  }

  @Test(arguments: exports.indices)
  func aSpreadsheetsSavingChangesNothing(index: Int) throws {
    let export = Self.exports[index]
    let saved = export.changing { text in
      guard !text.hasPrefix("["), !text.hasPrefix("{") else { return "\u{FEFF}" + text }
      let pieces = text.split(separator: "\"", omittingEmptySubsequences: false).enumerated()
      let separated = pieces.map { $0.offset.isMultiple(of: 2) ? $0.element.replacing(",", with: ";") : $0.element }
      return "\u{FEFF}"
        + separated.joined(separator: "\"")
        .replacing(/;(\d)\.(\d)/) { ";\($0.1),\($0.2)" }
        .replacing(/([12]\d{3})-(\d\d)-(\d\d)/) { "\($0.3).\($0.2).\($0.1)" }
        .replacing("true", with: "WAHR").replacing("false", with: "FALSCH").replacing("\n", with: "\r\n")
    }
    #expect(try saved.read().outline == export.read().outline)
  }

  @Test func namingTheColumnsMakesATableTheUsersOwn() throws {
    let bytes = Bytes("Title,Date\nSalt,2024-03-14".utf8)
    #expect(try FileParser.parse(bytes, named: "netflix.csv").formats == ["Netflix"])
    let own = try FileParser.parse(bytes, named: "netflix.csv", options: ImportOptions(columns: "title=Title"))
    #expect(!own.formats.contains("Netflix") && own.items.map(\.name) == ["Salt"])
  }

  @Test func aZipWithNothingKnownInItIsRefused() {
    #expect(throws: FileError.noListsInArchive) { try TestExport(["a.csv": "x,y\n1,2", "b.txt": "Hello"]).read() }
  }

  @Test func tooManyRowsAreRefusedBeforeAnyIsRead() {
    let text = "Const,Title\n" + String(repeating: "x\n", count: ImportBatch.rowLimit + 1)
    #expect(throws: FileError.tooManyRows) { try TestExport(["a.csv": text]).read() }
  }

  @Test(arguments: [
    ("2024-03-14T12:00:00.123Z", 43_200), ("2024-03-14 12:00:00+02:00", 36_000), ("3/14/2024 12:05 AM", 300),
    ("3/14/2024 1:00:30 PM", 46_830), ("45365.5", 43_200), ("2024-03-14", nil),
  ])
  func aTimeIsReadInUTC(text: String, seconds: Int?) {
    #expect(ExportTime.secondsIntoDay(in: text) == seconds)
  }
}
