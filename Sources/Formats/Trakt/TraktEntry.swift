import Catalog
import Platform

/// One element of any of Trakt's JSON files, or one record of its CSV. Which of its times is set tells what it is.
struct TraktEntry {
  static let fields: Set<String> = [
    "id", "type", "movie", "show", "season", "episode", "seasons", "watched_at", "rated_at", "listed_at", "hidden_at",
    "collected_at", "last_collected_at", "last_watched_at", "reset_at", "plays", "rating", "my_rating", "rank", "notes",
    "note", "comment",
  ]

  var title: ExportTitle
  /// Set where the entry is about one season or one episode.
  var season: Int?
  var episode: ExportEpisode?
  var rating: Int?
  var rank: Int?
  var note: String?

  init(_ json: JSON, reading: ExportReading) throws {
    let isFilm = json["movie"].isObject
    let media: JSON = json[isFilm ? "movie" : "show"]
    guard media.isObject else { throw SkippedRow("It names no film or show.") }
    let ids: JSON = media["ids"]
    title = ExportTitle(
      kind: isFilm ? .movie : .tv, name: media["title"].cell, year: reading.year(media["year"].cell),
      tmdb: ids["tmdb"].cell, imdb: ids["imdb"].cell, tvdb: ids["tvdb"].cell, own: ("trakt", ids["trakt"].cell))
    let type: String = json["type"].cell
    if !isFilm && (json["episode"].isObject || type == "episode") {
      let own: JSON = json["episode"]
      episode = ExportEpisode(
        try reading.episode(season: own["season"].cell, number: own["number"].cell), name: own["title"].cell,
        tmdb: own["ids"]["tmdb"].cell, tvdb: own["ids"]["tvdb"].cell, imdb: own["ids"]["imdb"].cell)
    } else if !isFilm && (json["season"].isObject || type == "season") {
      season = try reading.season(json["season"]["number"].cell)
    }
    rating = reading.rating(json["rating"].cell)
    rank = json["rank"].integer
    note = reading.note(json["notes"].string ?? json["note"]["notes"].string ?? json["comment"]["comment"].string)
  }

  /// The ids of an episode's record are its show's. `trakt_rating` is the public's, and is never read.
  init(_ record: ExportRecord, reading: ExportReading) throws {
    let name: String = record.name("title")
    var type: String = record.keyword("type")
    // Tables that people make for Trakt's importer have its headings, but words such as `Film` and `TV`.
    if WrittenKind.isKind(type) { type = WrittenKind.kind(named: type) == .tv ? "show" : "movie" }
    guard ["movie", "show", "season", "episode"].contains(type) else {
      throw SkippedRow.notATitle(name, type: type)
    }
    title = ExportTitle(
      kind: type == "movie" ? .movie : .tv, name: name, year: reading.year(record["year"]), tmdb: record["tmdb_id"],
      imdb: record["imdb_id"], tvdb: record["tvdb_id"], own: ("trakt", record["trakt_id"]))
    if type == "episode" {
      let numbers: EpisodeReference = try reading.episode(
        season: record.first(of: "season_number", "season"), number: record.first(of: "episode_number", "episode"))
      episode = ExportEpisode(
        numbers, name: record.name("episode_title"), tmdb: record["episode_tmdb_id"], tvdb: record["episode_tvdb_id"],
        imdb: record["episode_imdb_id"])
    } else if type == "season" {
      season = try reading.season(record.first(of: "season_number", "season"))
    }
    rating = reading.rating(record["rating"])
    rank = record.integer("rank")
    note = reading.note(record.paragraphs("notes"))
  }

  /// A list holds whole shows, so the note says which part was meant.
  var noteWithPart: String? {
    guard let part = episode?.reference.description ?? season.map({ "Season \($0)" }) else { return note }
    return note.map { "\(part): \($0)" } ?? part
  }
}
