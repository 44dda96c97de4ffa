import Catalog
import Platform

/// The `tvtime-…` files, as CSV or JSON. They list what was not watched too.
extension TVTimeReader {
  static let fields: Set<String> = [
    "id", "uuid", "title", "year", "status", "seasons", "created_at", "is_watched", "watched_at", "rewatch_count",
    "is_favorite", "name", "description", "items", "shows", "movies",
  ]

  /// The entries of a list in JSON, in either of its two layouts.
  static func entries(ofList list: JSON) -> [(json: JSON, kind: Kind)] {
    let items: [(json: JSON, kind: Kind)] = list["items"].list.map { ($0, kind(named: $0["type"].cell)) }
    return items + list["shows"].list.map { ($0, .tv) } + list["movies"].list.map { ($0, .movie) }
  }

  func readEpisode(_ record: ExportRecord) throws {
    let show = ExportTitle(
      kind: .tv, name: record.name("title"), imdb: record["series_imdb_id"], tvdb: record["series_tvdb_id"])
    // Even an episode that was not watched says that its show is followed.
    let index: Int = try index(of: show)
    titles.want(index)
    guard isWatched(record) else { throw SkippedRow("The episode was not watched.") }
    let episode: ExportEpisode = Self.episode(
      try reading.episode(season: record["season"], number: record["episode"]), tvdb: record["tvdb_id"],
      isSpecial: record.flag("special") == true)
    addPlays(
      to: index, of: episode, at: try reading.time(record["watched_at"]), rewatches: record.integer("rewatch_count"))
  }

  func readSeries(_ record: ExportRecord) throws {
    let show = ExportTitle(kind: .tv, name: record.name("title"), imdb: record["imdb_id"], tvdb: record["tvdb_id"])
    let index: Int = try index(of: show, added: try reading.time(record["created_at"]))
    markShow(at: index, status: record["status"])
  }

  func readFilm(_ record: ExportRecord) throws {
    let film = ExportTitle(
      kind: .movie, name: record.name("title"), year: reading.year(record["year"]), imdb: record["imdb_id"],
      tvdb: record["tvdb_id"])
    let isWatched = isWatched(record)
    let index: Int = try index(of: film, uuid: record["uuid"], added: try reading.time(record["created_at"]))
    guard isWatched else { return titles.want(index) }
    addPlays(to: index, at: try reading.time(record["watched_at"]), rewatches: record.integer("rewatch_count"))
  }

  func readListItem(_ record: ExportRecord) throws {
    let title = ExportTitle(
      kind: Self.kind(named: record["item_type"]), name: record.name("name"), tvdb: record["tvdb_id"])
    let index: Int = try index(of: title, uuid: record["uuid"])
    let list: String? = try list(withID: record["list_id"], named: record.name("list_name"))
    titles.put(index, on: list, place: record.integer("custom_order"))
  }

  /// An element of any of the JSON files.
  func read(_ json: JSON) throws {
    guard json["title"].exists || !json["name"].exists else { return try readList(json) }
    let isShow = json["seasons"].exists || json["status"].exists && !json["is_watched"].exists
    let title: ExportTitle = title(in: json, kind: isShow ? .tv : .movie)
    let index: Int = try index(of: title, uuid: json["uuid"].cell, added: try reading.time(json["created_at"]))
    if json["is_favorite"].flag == true { titles.put(index, on: try reading.addList(named: "Favorites")) }
    titles.want(index)
    guard isShow else { return try addPlaysIfWatched(json, to: index, of: nil) }
    markShow(at: index, status: json["status"].cell)
    for season in json["seasons"].list {
      for written in season["episodes"].list where Self.isWatched(written) {
        guard let numbers = reading.nestedEpisode(season: season["number"], number: written["number"]) else { continue }
        let episode: ExportEpisode = Self.episode(
          numbers, tvdb: written["id"]["tvdb"].cell, isSpecial: written["special"].flag == true)
        try addPlaysIfWatched(written, to: index, of: episode)
      }
    }
  }

  private func readList(_ json: JSON) throws {
    let name: String = json["name"].cell
    let list: String? = try list(
      withID: json["id"].cell, named: name, description: reading.note(json["description"].string))
    for (place, entry) in Self.entries(ofList: json).enumerated() {
      do {
        let index: Int = try index(of: title(in: entry.json, kind: entry.kind), uuid: entry.json["uuid"].cell)
        titles.put(index, on: list, place: entry.json["custom_order"].integer ?? place)
      } catch is SkippedRow {
        reading.log.leaveOutEntry(place + 1, of: name, at: reading.place)
      }
    }
  }

  private func title(in json: JSON, kind: Kind) -> ExportTitle {
    ExportTitle(
      kind: kind, name: json["title"].cell.nonEmpty ?? json["name"].cell, year: reading.year(json["year"].cell),
      imdb: json["id"]["imdb"].cell, tvdb: json["id"]["tvdb"].cell.nonEmpty ?? json["tvdb_id"].cell)
  }

  private func addPlaysIfWatched(_ json: JSON, to index: Int, of episode: ExportEpisode?) throws {
    guard Self.isWatched(json) else { return }
    addPlays(to: index, of: episode, at: try reading.time(json["watched_at"]), rewatches: json["rewatch_count"].integer)
  }

  private func isWatched(_ record: ExportRecord) -> Bool {
    if let answer = record.flag("is_watched") { return answer }
    let written: String = record["is_watched"]
    if !written.isEmpty { reading.leaveOut(written, expected: "true or false") }
    return !record["watched_at"].isEmpty
  }

  private static func isWatched(_ json: JSON) -> Bool {
    CellValue.flag(json["is_watched"].cell) ?? !json["watched_at"].cell.isEmpty
  }

  private func markShow(at index: Int, status: String) {
    titles.want(index)
    switch ExportHeader.key(status) {
    case "stopped", "archived": titles.batch.rows[index].show.status = .dropped
    case "watchlater", "forlater": postponed.insert(index)
    default: break
    }
  }

  /// A special that is filed inside a season shares its number with a regular episode, which it must not mark.
  private static func episode(_ numbers: EpisodeReference, tvdb: String, isSpecial: Bool) -> ExportEpisode {
    var episode = ExportEpisode(numbers, tvdb: tvdb)
    guard isSpecial, numbers.season != 0 else { return episode }
    let named = EpisodeReference(season: numbers.season, named: "Special \(numbers.number ?? 0)")
    guard episode.reference.id != nil else { return ExportEpisode(named) }
    episode.reference.number = nil
    episode.former = named
    return episode
  }

  private static func kind(named type: String) -> Kind { ExportHeader.key(type).hasPrefix("movie") ? .movie : .tv }
}
