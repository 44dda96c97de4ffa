import Library
import Platform

/// What the user is to be told about the files: how much was used, and what was passed over and why.
final class ReadingLog {
  var report: ImportReport = .init()
  /// The file inside a ZIP that is being read.
  var member: String?
  var oddValues: CappedNotes = .init()

  /// For a row of the file that was used.
  func countRow() throws(FileError) {
    try requireRoom()
    report.rows += 1
  }

  /// Sees that a row is either counted as used, or skipped for the reason that `read` throws.
  func handleRow(at place: ImportReport.Place, read: () throws -> Void) throws(FileError) {
    do { try read() } catch let skipped as SkippedRow {
      return try skip(place, skipped.reason)
    } catch {
      throw error as? FileError ?? .notAList
    }
    try countRow()
  }

  func skip(_ place: ImportReport.Place, _ reason: String) throws(FileError) {
    try requireRoom()
    report.skipped.append(ImportReport.Skip(file: member, place: place, reason: reason))
  }

  /// Tells the user that a value could not be read. The rest of its row is still imported.
  func leaveOut(_ value: String, at place: ImportReport.Place, expected: String) {
    oddValues.add("\(naming(place)): \(value.quoted) is not \(expected), so the title came without it.")
  }

  func leaveOutEntry(_ number: Int, of list: String, at place: ImportReport.Place) {
    oddValues.add(
      "\(naming(place)): entry \(number) of \(list.quoted) names no title in the export, so the list lacks it.")
  }

  /// Nil if the note is empty, or too long, which the user is told.
  func checked(note written: String?, at place: ImportReport.Place) -> String? {
    guard let note = written?.trimmed.nonEmpty else { return nil }
    guard note.isTooLongToKeep else { return note }
    leaveOut(note, at: place, expected: "a note of at most 100,000 characters")
    return nil
  }

  /// It is said once, however many rows show it.
  func note(_ note: String) {
    if !report.notes.contains(note) { report.notes.append(note) }
  }

  func recognise(format: String) {
    if !report.formats.contains(format) { report.formats.append(format) }
  }

  private func requireRoom() throws(FileError) {
    guard report.rows + report.skipped.count < ImportBatch.rowLimit else { throw .tooManyRows }
  }

  private func naming(_ place: ImportReport.Place) -> String {
    member.map { "\($0), \(place)" } ?? place.description.capitalisedFirst
  }
}

/// Why a row of a file is passed over. A reader throws it to skip the row that it is reading.
struct SkippedRow: Error {
  static let nameTooLong: SkippedRow = .init("Its name is too long to be a title.")
  static let trailer: SkippedRow = .init("It is a trailer or a clip.")
  static let noNameOrID: SkippedRow = .init("It has no name and no id.")

  let reason: String

  init(_ reason: String) { self.reason = reason }

  /// `type` is the file's word for what the row is, or nil if only its id shows that it is a person.
  static func notATitle(_ name: String, type: String?) -> SkippedRow {
    SkippedRow("\(name.quoted) is not a film or a series (\(type?.quoted ?? "a person")).")
  }
}

extension CSVReader.Record {
  /// Nil if its cells can be trusted to stand under their headings.
  func fault(underHeaderOfWidth width: Int) -> SkippedRow? {
    if hasOpenQuote { return SkippedRow("A quote is opened and never closed.") }
    if cells.dropFirst(width).allSatisfy(\.isEmpty) { return nil }
    return SkippedRow("It has more cells than the header. Put quotes around a name with a comma.")
  }
}
