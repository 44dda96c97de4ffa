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

  /// The viewings of each row, oldest first.
  func viewings(in rows: [DiaryRow]) throws -> [[Viewing]] {
    // No index leads to a title's viewings of one day, so all its runs are read in one pass.
    var runs: [DiaryRow: [Viewing]] = [:]
    for (title, own) in Dictionary(grouping: rows.filter { $0.viewing == nil }, by: \.title) {
      let days: [String] = own.map(\.day)
      let viewings: [Viewing] = try database.all(
        Viewing.table.selectByTitleSQL + " AND coalesce(day, '') BETWEEN ? AND ? ORDER BY created", title.number,
        days.min(), days.max(), read: Viewing.init)
      for viewing in viewings where !viewing.isOfWholeTitle {
        runs[DiaryRow(runOf: title, on: viewing.day?.description ?? ""), default: []].append(viewing)
      }
    }
    return try rows.map { row in
      guard let id = row.viewing else { return runs[DiaryRow(runOf: row.title, on: row.day)] ?? [] }
      return try viewing(ViewingKey(title: row.title, id: id)).map { [$0] } ?? []
    }
  }

  func viewing(_ key: ViewingKey) throws -> Viewing? {
    try database.first(
      Viewing.table.selectByTitleSQL + " AND id = ?", key.title.number, key.id.number, read: Viewing.init)
  }

  /// All of an entry's viewings, newest first.
  func loggedViewings(of entry: Entry, guide: EpisodeGuide?) -> [LoggedViewing] {
    let index: EpisodeIndex? = guide.map { EpisodeIndex($0.episodes) }
    return entry.shownViewings.sorted(by: Viewing.isEarlier).reversed().map { LoggedViewing($0, among: index) }
  }
}
