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
