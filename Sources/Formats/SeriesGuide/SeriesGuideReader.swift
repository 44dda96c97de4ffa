import Catalog
import Library
import Platform

/// SeriesGuide's backups of shows, films and lists. They have no days of viewing, and `rating` is the public's.
struct SeriesGuideReader: TrackerReader {
  private static let fields: Set<String> = [
    "tmdb_id", "tvdb_id", "imdb_id", "title", "rating_user", "user_note", "hidden", "favorite", "seasons", "watched",
    "plays", "in_watchlist", "in_collection", "list_id", "name", "items",
  ]

  private let reading: ExportReading
  private let titles: RowCollector = .init()

  init(_ reading: ExportReading) { self.reading = reading }

  static func recognises(_ header: ExportHeader, name: String) -> Bool { false }

  static func recognises(_ element: JSONElements.Element) -> Bool {
    let json = element.value
    guard element.section == nil else { return false }
    if json["list_id"].exists { return json["items"].exists }
    let hasID: Bool = ["tmdb_id", "tvdb_id", "imdb_id"].contains { json[$0].exists }
    return hasID && ["seasons", "rating_user", "in_watchlist"].contains { json[$0].exists }
  }

  func read(_ parts: [ExportPart]) throws {
    for part in parts {
      try reading.forEachElement(of: part, using: Self.fields) { element in
        let json = element.value
        if json["list_id"].exists {
          try readList(json)
        } else if json["in_watchlist"].exists || json["watched"].exists {
          try readFilm(json)
        } else {
          try readShow(json)
        }
      }
    }
    try titles.finish(into: reading.draft)
  }

  private func index(of json: JSON, kind: Kind) throws -> Int {
    let title = ExportTitle(
      kind: kind, name: json["title"].cell, tmdb: json["tmdb_id"].cell, imdb: json["imdb_id"].cell,
      tvdb: json["tvdb_id"].cell)
    let index: Int = try titles.index(of: title)
    titles.rate(index, reading.rating(json["rating_user"].cell), at: nil)
    titles.addNote(reading.note(json["user_note"].string), to: index)
    return index
  }

  private func readFilm(_ json: JSON) throws {
    let index: Int = try index(of: json, kind: .movie)
    if json["watched"].flag == true { titles.addPlays(json["plays"].integer ?? 1, to: index, lastAt: nil) }
    if json["in_watchlist"].flag == true { titles.batch.rows[index].watchAgain = true }
    if json["in_collection"].flag == true { titles.put(index, on: try reading.addList(named: "Collection")) }
  }

  private func readShow(_ json: JSON) throws {
    let index: Int = try index(of: json, kind: .tv)
    if json["hidden"].flag == true { titles.batch.rows[index].show.status = .dropped } else { titles.want(index) }
    if json["favorite"].flag == true { titles.put(index, on: try reading.addList(named: "Favorites")) }
    for season in json["seasons"].list {
      for written in season["episodes"].list {
        let isWatched = written["watched"].flag == true
        let rating: Int? = reading.rating(written["rating_user"].cell)
        guard isWatched || rating != nil else { continue }
        guard let numbers = reading.nestedEpisode(season: season["season"], number: written["episode"]) else {
          continue
        }
        let episode = ExportEpisode(
          numbers, name: written["title"].cell, tmdb: written["tmdb_id"].cell, tvdb: written["tvdb_id"].cell)
        if isWatched { titles.addPlays(written["plays"].integer ?? 1, to: index, of: episode, lastAt: nil) }
        titles.rate(index, episode: episode, rating, at: nil)
      }
    }
  }

  private func readList(_ json: JSON) throws {
    let name: String = json["name"].cell
    let list: String? = try reading.addList(named: name, isNew: true)
    for (place, entry) in json["items"].list.enumerated() {
      var title = ExportTitle(kind: .tv, name: "")
      switch entry["type"].cell {
      case "tmdb-show": title.tmdb = entry["externalId"].cell
      case "show": title.tvdb = entry["externalId"].cell.nonEmpty ?? entry["tvdb_id"].cell
      case "movie", "tmdb-movie": title = ExportTitle(kind: .movie, name: "", tmdb: entry["externalId"].cell)
      default: break
      }
      do { titles.put(try titles.index(of: title), on: list, place: place) } catch is SkippedRow {
        reading.log.leaveOutEntry(place + 1, of: name, at: reading.place)
      }
    }
  }
}
