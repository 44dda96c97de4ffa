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
  init(runOf title: RecordID, on day: String) {
    self.init(title: title, day: day, viewing: nil, created: 0)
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
}

extension DiaryRow {
  /// `minutes` is a film's runtime, and `guide` has those of a show's episodes.
  static func rows(of entry: Entry, as kind: Kind, minutes: Int?, guide: EpisodeGuide?) -> [DiaryRow: DiaryTally] {
    guard !entry.viewings.isEmpty else { return [:] }
    var rows: [DiaryRow: DiaryTally] = [:]
    for viewing in entry.distinctViewings {
      let row = DiaryRow(
        title: viewing.header.title, day: viewing.day?.description ?? "", viewing: viewing.id,
        created: viewing.header.created)
      rows[row] = DiaryTally(viewing, of: kind, minutes: minutes)
    }
    for (key, run) in episodeRuns(of: entry, guide: guide) {
      rows[DiaryRow(title: key.title, day: key.day, viewing: nil, created: run.created)] = run.tally
    }
    return rows
  }

  private static func episodeRuns(of entry: Entry, guide: EpisodeGuide?) -> [DiaryRow: EpisodeRun] {
    let index: EpisodeIndex? = guide.map { EpisodeIndex($0.episodes) }
    var runs: [DiaryRow: EpisodeRun] = [:]
    let repeated: Set<ViewingKey> = entry.told.repeatedEpisodes(among: index)
    for viewing in entry.viewings {
      guard let reference = viewing.reference else { continue }
      let key = DiaryRow(runOf: viewing.header.title, on: viewing.day?.description ?? "")
      let episode: Episode? = index?.episode(reference)
      var run: EpisodeRun = runs[key] ?? EpisodeRun()
      run.created = max(run.created, viewing.header.created)
      if !repeated.contains(viewing.key) { run.tally.add(episode: viewing, minutes: episode?.minutes) }
      runs[key] = run
    }
    return runs
  }
}
