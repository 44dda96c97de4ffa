import Catalog
import Platform

extension Store {
  private static let diaryColumns: String = "\(DiaryRow.columns), \(DiaryTally.columns)"
  private static let isDiaryRow: String = "lead = ?1 AND title = ?2 AND day = ?3 AND viewing IS ?4 AND created = ?5"
  private static let selectDiarySQL: String = "SELECT \(diaryColumns) FROM diary WHERE lead = ?"
  private static let deleteDiarySQL: String = "DELETE FROM diary WHERE \(isDiaryRow)"
  private static let insertDiarySQL: String =
    "INSERT INTO diary (lead, \(diaryColumns)) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
  private static let updateDiarySQL: String =
    "UPDATE diary SET (\(DiaryTally.columns)) = (?6, ?7, ?8, ?9, ?10, ?11) WHERE \(isDiaryRow)"

  /// Writes only the rows that differ, since a long show has hundreds and a mark changes one.
  func listViewings(_ wanted: [DiaryRow: DiaryTally], ofEntryLedBy lead: RecordID, isNew: Bool) throws {
    var present: [DiaryRow: DiaryTally] = [:]
    if !isNew {
      try database.forEach(Self.selectDiarySQL, [lead.number]) { present[DiaryRow($0)] = DiaryTally($0, startingAt: 4) }
    }
    for row in present.keys where wanted[row] == nil {
      try database.changeRows(Self.deleteDiarySQL, row.stored(under: lead))
    }
    for (row, tally) in wanted where present[row] != tally {
      let sql: String = present[row] == nil ? Self.insertDiarySQL : Self.updateDiarySQL
      try database.changeRows(sql, row.stored(under: lead) + tally.stored)
    }
  }

  /// An entry's viewings as the diary shows them, among the episodes that are kept.
  func told(of entry: Entry) throws -> ToldViewings {
    let hasEpisodes = entry.viewings.contains { !$0.isOfWholeTitle }
    return entry.told(by: hasEpisodes ? try guide(of: entry) : nil)
  }
}
