import Catalog
import Platform

/// One row of `diary`: a viewing of a film or a whole show, or all of one day's episodes of a show.
struct DiaryRow: Hashable {
  let title: RecordID
  /// Empty if it is unknown, which sorts it last.
  let day: String
  /// Nil for a run of episodes.
  let viewing: RecordID?
  let created: Int
}

extension DiaryRow {
  static let columns: String = "title, day, viewing, created"

  /// In SQL, that the row's day is known and among these, which are numbers such as 20260314.
  static func condition(days: ClosedRange<Int>) -> String {
    "day != '' AND CAST(replace(day, '-', '') AS INTEGER) BETWEEN \(max(0, days.lowerBound)) AND \(days.upperBound)"
  }

  /// Stands for a run of episodes, whenever they were logged.
  fileprivate init(runOf title: RecordID, on day: String) {
    self.init(title: title, day: day, viewing: nil, created: 0)
  }

  init(_ row: Database.Row) {
    self.init(
      title: row.recordID(0), day: row.text(1), viewing: row.optionalInteger(2).map(RecordID.init),
      created: row.integer(3))
  }

  fileprivate func stored(under lead: RecordID) -> [StoredValue] {
    [lead.stored, title.stored, day.stored, viewing.stored, created.stored]
  }
}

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
    let viewings: [Viewing] = entry.shownViewings
    return viewings.sorted(by: Viewing.isEarlier).reversed().map { LoggedViewing($0, among: index) }
  }
}

extension Entry {
  /// `minutes` is a film's runtime, and `guide` has those of a show's episodes.
  func diaryRows(as kind: Kind, minutes: Int?, guide: EpisodeGuide?) -> [DiaryRow: DiaryTally] {
    guard !viewings.isEmpty else { return [:] }
    var rows: [DiaryRow: DiaryTally] = [:]
    for viewing in distinctViewings {
      let row = DiaryRow(
        title: viewing.header.title, day: viewing.day?.description ?? "", viewing: viewing.id,
        created: viewing.header.created)
      rows[row] = DiaryTally(viewing, of: kind, minutes: minutes)
    }
    for (key, run) in episodeRuns(guide: guide) {
      rows[DiaryRow(title: key.title, day: key.day, viewing: nil, created: run.created)] = run.tally
    }
    return rows
  }

  private func episodeRuns(guide: EpisodeGuide?) -> [DiaryRow: (created: Int, tally: DiaryTally)] {
    let index: EpisodeIndex? = guide.map { EpisodeIndex($0.episodes) }
    var runs: [DiaryRow: (created: Int, tally: DiaryTally)] = [:]
    var tellers: [String: RecordID] = [:]
    for viewing in viewings {
      guard let reference = viewing.reference else { continue }
      let key = DiaryRow(runOf: viewing.header.title, on: viewing.day?.description ?? "")
      let episode: Episode? = index?.episode(reference)
      var run: (created: Int, tally: DiaryTally) = runs[key] ?? (0, DiaryTally())
      run.created = max(run.created, viewing.header.created)
      // Two titles that turned out to be one show may each tell of the same viewing, which counts once.
      var isTwin: Bool = false
      if !otherTitles.isEmpty {
        let occasion: String = "\(key.day) \(episode?.reference ?? reference)"
        let teller: RecordID = tellers[occasion] ?? key.title
        tellers[occasion] = teller
        isTwin = teller != key.title
      }
      if !isTwin { run.tally.add(episode: viewing, minutes: episode?.minutes) }
      runs[key] = run
    }
    return runs
  }
}
