import Catalog
import Library
import Platform

/// Yamtrack's CSV, and that of its fork Floppy, which adds lists. A show has a row for itself, each season and episode.
final class YamtrackReader: TrackerReader {
  private struct Season: Hashable {
    let index: Int
    let number: Int
  }

  /// So that one odd count cannot fill the diary.
  private static let seasonLength: ClosedRange<Int> = 1...2000

  private let reading: ExportReading
  private let titles: RowCollector = .init()
  /// The names of the lists, by their ids.
  private var lists: [String: String] = [:]
  /// The shows that are marked completed, with the day.
  private var completed: [(index: Int, time: ExportTime?)] = []
  /// The day of the viewing that each film has its rating from.
  private var ratedOn: [Int: Day] = [:]
  private var completedSeasons: [(season: Season, count: Int, time: ExportTime?)] = []
  private var seasonsWithEpisodes: Set<Season> = []

  init(_ reading: ExportReading) { self.reading = reading }

  static func recognises(_ header: ExportHeader, name: String) -> Bool {
    header.has("media_id", "source", "media_type")
  }

  func read(_ parts: [ExportPart]) throws {
    for part in parts { try reading.forEachRecord(of: part, read) }
    try addEpisodesOfCompletedSeasons()
    for show in completed where !titles.isStarted(show.index) { titles.addViewing(to: show.index, at: show.time) }
    try titles.finish(into: reading.draft)
  }

  private func read(_ record: ExportRecord) throws {
    switch record.keyword("row_type") {
    case "", "media":
      try readMedia(record)
    case "list":
      _ = try list(in: record)
    case "listitem":
      let index: Int = try title(in: record)
      titles.put(index, on: try list(in: record))
    case let type:
      throw SkippedRow("It is a row of the type \(type.quoted), which Downloads does not hold.")
    }
  }

  private func list(in record: ExportRecord) throws -> String? {
    let key: String = record["list_uid"].nonEmpty ?? record.name("list_name")
    if let known = lists[key] { return known }
    let description: String? = reading.note(record.paragraphs("list_description"))
    lists[key] = try reading.addList(named: record.name("list_name"), description: description, isNew: true)
    return lists[key]
  }

  private func title(in record: ExportRecord) throws -> Int {
    let type: String = record.keyword("media_type")
    let name: String = record.name("title")
    guard ["movie", "tv", "season", "episode"].contains(type) else {
      throw SkippedRow.notATitle(name, type: type)
    }
    var title = ExportTitle(kind: type == "movie" ? .movie : .tv, name: name)
    switch record.keyword("source") {
    case "tmdb": title.tmdb = record["media_id"]
    case "imdb": title.imdb = record["media_id"]
    case "tvdb": title.tvdb = record["media_id"]
    default: title.own = ("yamtrack", record["media_id"])
    }
    return try titles.index(of: title, added: reading.moment(of: try reading.time(record["created_at"])))
  }

  private func readMedia(_ record: ExportRecord) throws {
    let index: Int = try title(in: record)
    let time: ExportTime? = try reading.time(record["end_date"])
    var viewing = ImportedViewing(at: time)
    viewing.rating = reading.rating(record["score"])
    viewing.note = reading.note(record.paragraphs("notes"))
    let status: String = status(in: record)
    switch record.keyword("media_type") {
    case "movie":
      try addFilm(viewing, status: status, at: index)
    case "tv":
      addShow(viewing, status: status, time: time, at: index)
    case "season":
      try addSeason(viewing, status: status, time: time, from: record, at: index)
    default:
      let episode: EpisodeReference = try reading.episode(
        season: record["season_number"], number: record["episode_number"])
      viewing.episode = episode
      seasonsWithEpisodes.insert(Season(index: index, number: episode.season))
      titles.batch.rows[index].viewings.append(viewing)
      markNumbering(at: index)
    }
    // Older versions counted rewatches, where newer ones give each a row.
    if let repeats = record.integer("repeats"), (1..<Int.max).contains(repeats), titles.isStarted(index),
      viewing.episode != nil || titles.batch.rows[index].item.kind == .movie
    {
      titles.addPlays(repeats + 1, to: index, of: viewing.episode.map { ExportEpisode($0) }, lastAt: time)
    }
  }

  private func status(in record: ExportRecord) -> String {
    let status: String = record.keyword("status")
    if !["", "completed", "inprogress", "planning", "paused", "dropped", "repeating"].contains(status) {
      reading.leaveOut(record["status"], expected: "one of Yamtrack's statuses")
    }
    return status
  }

  private func addFilm(_ viewing: ImportedViewing, status: String, at index: Int) throws {
    let isLatest = ratedOn[index].map { $0 <= viewing.day ?? $0 } ?? true
    if let rating = viewing.rating, isLatest {
      titles.batch.rows[index].rating = rating
      ratedOn[index] = viewing.day
    }
    if status == "completed" || status == "repeating" || status.isEmpty && viewing.day != nil {
      titles.batch.rows[index].viewings.append(viewing)
      return
    }
    titles.addNote(viewing.note, to: index)
    if status == "dropped" {
      titles.put(index, on: try reading.addList(named: ExportReading.droppedFilms))
    } else {
      titles.batch.rows[index].watchAgain = true
    }
  }

  private func addShow(_ viewing: ImportedViewing, status: String, time: ExportTime?, at index: Int) {
    titles.rate(index, viewing.rating, at: nil)
    titles.addNote(viewing.note, to: index)
    switch status {
    case "completed": completed.append((index, time))
    case "paused": titles.batch.rows[index].show.status = .paused
    case "dropped": titles.batch.rows[index].show.status = .dropped
    default: titles.want(index)
    }
  }

  private func addSeason(
    _ viewing: ImportedViewing, status: String, time: ExportTime?, from record: ExportRecord, at index: Int
  ) throws {
    let season: Int = try reading.season(record["season_number"])
    if let rating = viewing.rating { titles.batch.rows[index].show.seasonRatings[season] = rating }
    titles.addNote(viewing.note.map { "Season \(season): \($0)" }, to: index)
    // A completed season says how many episodes it has, which serves where their own rows are missing.
    guard status == "completed", let count = record.integer("progress"), Self.seasonLength.contains(count) else {
      return
    }
    completedSeasons.append((Season(index: index, number: season), count, time))
  }

  private func addEpisodesOfCompletedSeasons() throws {
    var total = 0
    for (season, count, time) in completedSeasons where seasonsWithEpisodes.insert(season).inserted {
      total += count
      guard total <= ImportBatch.rowLimit else { throw FileError.tooManyRows }
      for number in 1...count {
        let episode = EpisodeReference(season: season.number, number: number)
        var viewing = ImportedViewing(at: time, of: ExportEpisode(episode))
        viewing.isDayEstimated = true
        titles.batch.rows[season.index].viewings.append(viewing)
      }
      markNumbering(at: season.index)
    }
  }

  private func markNumbering(at index: Int) {
    if titles.batch.rows[index].item.id.source == .tmdb { titles.batch.rows[index].show.numbering = .tmdb }
  }
}
