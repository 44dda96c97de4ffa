import Catalog
import Platform

/// TV Time's two families of files: the tables of its GDPR ZIP, and the `tvtime-…` files of a browser extension.
final class TVTimeReader: TrackerReader {
  /// In the order of reading. Votes and lists name their titles by ids that only the others explain.
  private enum Sheet: CaseIterable {
    case records, oldRecords, follows, episodes, series, films, showRatings, seenEpisodes, votes, objectLists, listItems

    init?(_ header: ExportHeader) {
      if header.has("key") && header.hasAny("s_id", "series_name", "ep_id") {
        self = .records
      } else if header.has("vote_key") {
        self = .votes
      } else if header.has("type", "movie_name") && !header.hasAny("comment_type", "text", "comment_uuid") {
        self = .oldRecords
      } else if header.has("tv_show_id", "tv_show_name", "rating") {
        self = .showRatings
      } else if header.has("episode_id", "tv_show_name", "episode_season_number", "episode_number") {
        self = .seenEpisodes
      } else if Self.holdsFollows(header) {
        self = .follows
      } else if header.has("objects") && header.hasAny("name", "s_key") {
        self = .objectLists
      } else if header.has("series_tvdb_id", "season", "episode") {
        self = .episodes
      } else if header.has("list_name", "item_type", "tvdb_id") {
        self = .listItems
      } else if header.has("tvdb_id", "title", "is_watched") {
        self = .films
      } else if header.has("uuid", "tvdb_id", "title", "status") {
        self = .series
      } else {
        return nil
      }
    }

    /// Several other tables of the ZIP name shows in the same way.
    private static func holdsFollows(_ header: ExportHeader) -> Bool {
      guard header.has("tv_show_id", "tv_show_name") else { return false }
      return header.hasAny("archived", "active") || header.hasOnly("tv_show_id", "tv_show_name", "created_at")
    }
  }

  let reading: ExportReading
  let titles: RowCollector = .init()
  /// The indices of rows, by TV Time's own ids and by folded names.
  var filmsByUUID: [String: Int] = [:]
  var filmsByName: [String: Int] = [:]
  var showsByName: [String: Int] = [:]
  /// The same, by the TVDB ids of the shows' episodes.
  var showsByEpisode: [String: Int] = [:]
  /// Put off for later, which pauses a show that was begun.
  var postponed: Set<Int> = []
  /// The names of the lists, by their ids.
  var lists: [String: String] = [:]

  init(_ reading: ExportReading) { self.reading = reading }

  static func recognises(_ header: ExportHeader, name: String) -> Bool {
    guard let sheet = Sheet(header) else { return false }
    // Votes for emotions and characters have the same columns.
    if sheet == .votes { return !["emotion", "character", "where-to-watch"].contains { name.contains($0) } }
    // So have other tables about episodes, which do not say that those were seen.
    if sheet == .seenEpisodes { return name.contains("seen") && !name.contains("unseen") }
    return !name.contains("comment")
  }

  static func recognises(_ element: JSONElements.Element) -> Bool {
    let json = element.value
    if json["title"].exists { return json["id"].members.contains { $0.name == "tvdb" } }
    return json["name"].exists
      && entries(ofList: json).contains { $0.json["tvdb_id"].exists || $0.json["id"]["tvdb"].exists }
  }

  func read(_ parts: [ExportPart]) throws {
    let documents: [ExportPart] = parts.filter { $0.table == nil }
    for part in documents.filter({ !$0.isNamed("lists") }) + documents.filter({ $0.isNamed("lists") }) {
      try reading.forEachElement(of: part, using: Self.fields) { try read($0.value) }
    }
    for sheet in Sheet.allCases {
      for part in parts where part.table.flatMap({ Sheet($0.header) }) == sheet {
        try reading.forEachRecord(of: part) { try read($0, of: sheet) }
      }
    }
    for index in postponed where titles.isStarted(index) && titles.batch.rows[index].show.status == nil {
      titles.batch.rows[index].show.status = .paused
    }
    try titles.finish(into: reading.draft)
  }

  func index(of title: ExportTitle, uuid: String = "", added: ExportTime? = nil) throws -> Int {
    if title.kind == .movie, let known = filmsByUUID[uuid], title.tvdb.isEmpty { return known }
    let index: Int = try titles.index(of: title, added: reading.moment(of: added))
    if title.kind == .tv {
      showsByName[title.name.folded] = index
    } else {
      filmsByName[title.name.folded] = index
      if !uuid.isEmpty { filmsByUUID[uuid] = index }
    }
    return index
  }

  /// TV Time keeps one day, and counts the rewatches.
  func addPlays(to index: Int, of episode: ExportEpisode? = nil, at time: ExportTime?, rewatches: Int?) {
    titles.addPlays(min(rewatches ?? 0, Int.max - 1) + 1, to: index, of: episode, lastAt: time)
  }

  func list(withID id: String, named name: String, description: String? = nil) throws -> String? {
    let key: String = id + "\n" + name
    if lists[key] == nil {
      lists[key] = try reading.addList(named: name, description: description, isNew: name.isEmpty)
    }
    return lists[key]
  }

  private func read(_ record: ExportRecord, of sheet: Sheet) throws {
    switch sheet {
    case .records: try readRecord(record)
    case .oldRecords: try readOldRecord(record)
    case .follows: try readFollow(record)
    case .showRatings: try readShowRating(record)
    case .seenEpisodes: try readSeenEpisode(record)
    case .votes: try readVote(record)
    case .objectLists: try readObjectList(record)
    case .episodes: try readEpisode(record)
    case .series: try readSeries(record)
    case .films: try readFilm(record)
    case .listItems: try readListItem(record)
    }
  }
}
