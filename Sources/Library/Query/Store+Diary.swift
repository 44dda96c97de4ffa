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
      title: RecordID(row.integer(0)), day: row.text(1), viewing: row.optionalInteger(2).map(RecordID.init),
      created: row.integer(3))
  }
}

extension Store {
  /// Writes only the rows that differ, since a long show has hundreds and a mark changes one.
  func listViewings(of entry: Entry, isNew: Bool) throws {
    guard !isNew || !entry.viewings.isEmpty else { return }
    let lead: Int = entry.lead.id.number
    let wanted: Set<DiaryRow> = entry.diaryRows
    var present: Set<DiaryRow> = []
    if !isNew {
      present = Set(try database.all("SELECT \(DiaryRow.columns) FROM diary WHERE lead = ?", lead, read: DiaryRow.init))
    }
    for row in present.subtracting(wanted) {
      try database.run(
        "DELETE FROM diary WHERE lead = ? AND day = ? AND created = ? AND title = ? AND viewing IS ?", lead, row.day,
        row.created, row.title.number, row.viewing?.number)
    }
    for row in wanted.subtracting(present) {
      try database.changeRows(
        "INSERT INTO diary (lead, \(DiaryRow.columns)) VALUES (?, ?, ?, ?, ?)",
        [lead.stored, row.title.stored, row.day.stored, row.viewing.stored, row.created.stored])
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
    try database.all(
      Viewing.table.selectByTitleSQL + " AND id = ?", key.title.number, key.id.number, read: Viewing.init
    ).first
  }

  /// All of an entry's viewings, newest first.
  func loggedViewings(of entry: Entry, guide: EpisodeGuide?) -> [LoggedViewing] {
    let index: EpisodeIndex? = guide.map { EpisodeIndex($0.episodes) }
    let viewings: [Viewing] = entry.distinctViewings + entry.viewings.filter { !$0.isOfWholeTitle }
    return viewings.sorted(by: Viewing.isEarlier).reversed().map { LoggedViewing($0, among: index) }
  }
}

extension Entry {
  fileprivate var diaryRows: Set<DiaryRow> {
    var runs: [DiaryRow: Int] = [:]
    for viewing in viewings where !viewing.isOfWholeTitle {
      let run = DiaryRow(runOf: viewing.header.title, on: viewing.day?.description ?? "")
      runs[run] = max(runs[run, default: 0], viewing.header.created)
    }
    let whole: [DiaryRow] = distinctViewings.map {
      DiaryRow(title: $0.header.title, day: $0.day?.description ?? "", viewing: $0.id, created: $0.header.created)
    }
    return Set(whole + runs.map { DiaryRow(title: $0.title, day: $0.day, viewing: nil, created: $1) })
  }
}
