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

  init(_ row: Database.Row) {
    self.init(
      title: row.recordID(0), day: row.text(1), viewing: row.optionalInteger(2).map(RecordID.init),
      created: row.integer(3))
  }

  func stored(under lead: RecordID) -> [StoredValue] {
    [lead.stored, title.stored, day.stored, viewing.stored, created.stored]
  }
}

/// One day's episodes of a show, added up.
private struct EpisodeRun {
  /// When the latest of them was logged.
  var created: Int = 0
  var tally: DiaryTally = .init()

  mutating func add(_ viewing: Viewing, minutes: Int?) {
    created = max(created, viewing.header.created)
    tally.add(episode: viewing, minutes: minutes)
  }
}

extension DiaryRow {
  /// `minutes` is a film's runtime. A run of episodes is filed under the entry's `lead`.
  static func rows(of told: ToldViewings, ledBy lead: RecordID, as kind: Kind, minutes: Int?) -> [DiaryRow: DiaryTally]
  {
    var rows: [DiaryRow: DiaryTally] = [:]
    var runs: [Day?: EpisodeRun] = [:]
    for viewing in told.all {
      let shown: Viewing = viewing.shown
      guard viewing.episode == nil else {
        runs[shown.day, default: EpisodeRun()].add(
          shown, minutes: viewing.place.flatMap { told.index?.episodes[$0].minutes })
        continue
      }
      let row = DiaryRow(
        title: shown.header.title, day: shown.day?.description ?? "", viewing: shown.id, created: shown.header.created)
      rows[row] = DiaryTally(shown, of: kind, minutes: minutes)
    }
    for (day, run) in runs {
      rows[DiaryRow(title: lead, day: day?.description ?? "", viewing: nil, created: run.created)] = run.tally
    }
    return rows
  }
}
