import Platform

@testable import Catalog
@testable import Formats
@testable import Library

extension TestLibrary {
  /// Imports as store 2 did, which kept a day and the numbers and no origin. The upgrade then names the file.
  func importAsStore2(_ given: ImportBatch, named name: String?) async throws {
    advance(days: 1 / 1440)
    var batch = given
    for (index, row) in given.rows.enumerated() {
      batch.rows[index].ratedBy = nil
      batch.rows[index].scope = .entry
      batch.rows[index].viewings = row.viewings.map { viewing in
        var older = ImportedViewing(day: viewing.day, note: viewing.note, episode: viewing.episode?.byNumbers)
        older.repetition = viewing.repetition
        older.source = name.flatMap(ViewingSource.init(fileName:))
        return older
      }
    }
    _ = try await Importer(library: store, lookup: nil).run(batch, dryRun: false) { _ in }
    advance(days: 1 / 1440)
  }

  /// As `hear`, from a file that has a name.
  @discardableResult
  func importing(_ export: TestExport, zone: Int? = 0) async throws -> ImportReport {
    advance(days: 1 / 1440)
    var batch = try export.read().moved(toZone: zone)
    batch.source = export.files.keys.first ?? ""
    return try await Importer(library: store, lookup: nil).run(batch, dryRun: false) { _ in }
  }

  /// Edits the diary's first viewing.
  func editFirstViewing(_ change: (inout ViewingDetails) -> Void) async throws {
    let line = try await store.answer(DiaryQuery()).lines[0]
    var details = line.viewings[0].details
    change(&details)
    try await store.apply(
      .editViewings(line.saved.item, [line.viewings[0].key], from: line.viewings[0].details, to: details))
  }

  func deleteFirstViewing() async throws {
    let line = try await store.answer(DiaryQuery()).lines[0]
    try await store.apply(.deleteViewings(line.saved.item, [line.viewings[0].key]))
  }
}

extension TestExport {
  /// A person's own table, of rows such as `Salt 2021-03-04`.
  init(table name: String, _ rows: String...) { self.init(table: name, rows: rows) }

  init(table name: String, rows: [String]) {
    let lines = rows.map { $0.replacing(" ", with: ",1990,") }
    self.init([name: (["Title,Year,Watched Date"] + lines).joined(separator: "\n")])
  }
}

extension ImportReport {
  var saysThatBothAreKept: Bool { notes.contains { $0.contains("That may be a rewatch, so both are kept.") } }
}
