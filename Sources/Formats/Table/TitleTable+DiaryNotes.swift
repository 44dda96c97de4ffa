import Catalog
import Library
import Platform

/// The notes in Blossom's own CSV.
extension TitleTable {
  /// `row` has its latest viewing already, if it was watched. Every other note brings its own viewing.
  func addExportedNotes(in record: CSVReader.Record, to row: inout ImportRow) {
    row.note = row.note.joining(DiaryNotes.unescaped(wholeCell(.toWatchNote, of: record)).trimmed.nonEmpty)
    guard let cell = wholeCell(.diaryNotes, of: record).trimmed.nonEmpty else { return }
    // The escapes came with that column.
    var noted: [ImportedViewing] = DiaryNotes.viewings(
      in: cell, isShow: row.item.kind == .tv, hasEscapes: header.has(.toWatchNote))
    let latest: ImportedViewing? = row.viewings.first
    if let latest, let same = noted.lastIndex(where: { $0.occasion == latest.occasion }) {
      // The user may have added a column of notes.
      noted[same].note = noted[same].note.joining(latest.note)
      row.viewings = []
    }
    for viewing in noted {
      // A viewing of the whole title would overrule a row that says it is unwatched.
      if latest == nil && viewing.episode == nil {
        row.note = row.note.joining(viewing.note)
      } else {
        row.viewings.append(viewing)
      }
    }
    row.viewings.numberRepeats()
  }

  private func wholeCell(_ column: ColumnRole, of record: CSVReader.Record) -> String {
    guard let position = header.position(of: column) else { return "" }
    return CSVCell.unguarded(record.asWritten(at: position))
  }
}
