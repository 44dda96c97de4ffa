import Catalog
import Library
import Platform

/// One title of Simkl's backup, from its JSON or its CSV.
struct SimklEntry {
  enum Status {
    case planned, watching, paused, completed, dropped
  }

  static let fields: Set<String> = [
    "status", "user_rating", "last_watched_at", "last_watched", "added_to_watchlist_at", "show", "movie",
    "anime", "anime_type", "seasons", "memo",
  ]

  var title: ExportTitle
  let isAnime: Bool
  let status: Status?
  let rating: Int?
  let note: String?
  let lastTime: ExportTime?
  let lastEpisode: EpisodeReference?
  private(set) var added: Date?
  private(set) var episodes: [(episode: EpisodeReference, time: ExportTime?)] = []
  /// Its episodes came with TVDB's numbers, which hold across an anime's seasons.
  private(set) var hasShowNumbers: Bool = false
  let file: String?
  let place: ImportReport.Place

  init(_ element: JSONElements.Element, reading: ExportReading) throws {
    let json = element.value
    guard let media = [json["movie"], json["show"], json["anime"]].first(where: \.isObject) else {
      throw SkippedRow("It names no film or show.")
    }
    let animeType: String = json["anime_type"].cell.nonEmpty ?? media["anime_type"].cell
    let ids: JSON = media["ids"]
    isAnime = element.section == "anime" || !animeType.isEmpty
    let kind: Kind = if json["movie"].isObject || animeType == "movie" { .movie } else { .tv }
    title = ExportTitle(
      kind: kind, name: media["title"].cell,
      year: reading.year(media["year"].cell), tmdb: ids["tmdb"].cell, imdb: ids["imdb"].cell, tvdb: ids["tvdb"].cell,
      own: ("simkl", ids["simkl"].cell))
    status = Self.status(json["status"].cell, reading: reading)
    rating = reading.rating(json["user_rating"].cell)
    note = reading.note(json["memo"].string ?? json["memo"]["text"].string)
    lastTime = try reading.time(json["last_watched_at"])
    lastEpisode = Self.episode(json["last_watched"].cell, reading: reading)
    added = reading.moment(of: try reading.time(json["added_to_watchlist_at"]))
    file = reading.log.member
    place = reading.place
    try readEpisodes(in: json["seasons"], reading: reading)
    if animeType.isEmpty && json["total_episodes_count"].integer ?? 0 <= 1 { doubtKindOfAnime() }
    // An anime's film has the TVDB id of the show that it belongs to.
    if isAnime && title.kind == .movie { title.tvdb = "" }
    _ = try title.row()
  }

  init(_ record: ExportRecord, reading: ExportReading) throws {
    let type: String = record.keyword("Type")
    isAnime = type.contains("anime")
    title = ExportTitle(
      kind: type.contains("movie") ? .movie : .tv, name: record.name("Title"), year: reading.year(record["Year"]),
      tmdb: record["TMDB"], imdb: record["IMDB"], tvdb: record["TVDB"], own: ("simkl", record["SIMKL_ID"]))
    guard isAnime || ["movie", "tv", "show"].contains(where: { type.contains($0) }) else {
      throw SkippedRow.notATitle(title.name, type: type)
    }
    status = Self.status(record["Watchlist"], reading: reading)
    rating = reading.rating(record["Rating"])
    note = reading.note(record.paragraphs("Memo"))
    // Simkl's own dates have dashes and the month first. They name no zone, so the day is taken as it stands.
    record.table.usualDateOrder = record["WatchedDate"].contains("-") ? .monthFirst : nil
    let written: Day? = try reading.day(record["WatchedDate"])
    // Simkl writes 1970 for a day that is unknown.
    lastTime = if written?.year == 1970 { nil } else { written.map(ExportTime.init) }
    lastEpisode = Self.episode(record["LastEpWatched"], reading: reading)
    file = reading.log.member
    place = reading.place
    if lastEpisode?.number ?? 0 <= 1 { doubtKindOfAnime() }
    _ = try title.row()
  }

  /// TMDB gives one number to a film and to a show, so it can't be used for an anime that may be either.
  private mutating func doubtKindOfAnime() {
    if isAnime && title.kind == .tv && episodes.count <= 1 { title.tmdb = "" }
  }

  private mutating func readEpisodes(in seasons: JSON, reading: ExportReading) throws {
    for season in seasons.list {
      for written in season["episodes"].list {
        let mapped: JSON = written["tvdb"]
        if mapped["episode"].exists { hasShowNumbers = true }
        let reference: EpisodeReference? =
          if mapped["episode"].exists {
            reading.nestedEpisode(season: mapped["season"], number: mapped["episode"])
          } else {
            reading.nestedEpisode(season: season["number"], number: written["number"])
          }
        guard let reference else { continue }
        var time: ExportTime? = try reading.time(written["watched_at"])
        if !written["watched_at"].exists && reference == lastEpisode { time = lastTime }
        episodes.append((reference, time))
      }
    }
  }

  private static func status(_ text: String, reading: ExportReading) -> Status? {
    switch ExportHeader.key(text) {
    case "plantowatch": return .planned
    case "watching": return .watching
    case "hold", "onhold": return .paused
    case "completed": return .completed
    case "dropped", "notinteresting": return .dropped
    case "": return nil
    default:
      reading.leaveOut(text, expected: "one of Simkl's statuses")
      return nil
    }
  }

  /// `S01E08`, or an anime's `E8`.
  private static func episode(_ text: String, reading: ExportReading) -> EpisodeReference? {
    guard !text.isEmpty else { return nil }
    let episode: EpisodeReference? =
      EpisodeReference(text) ?? EpisodeReference("S1" + text) ?? EpisodeReference("S1E" + text)
    if episode == nil { reading.leaveOut(text, expected: "an episode") }
    return episode?.number == 0 ? nil : episode
  }
}
