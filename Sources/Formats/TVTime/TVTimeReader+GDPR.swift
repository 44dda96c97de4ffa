import Catalog
import Platform

/// The tables of TV Time's GDPR ZIP. Their ids and episode numbers are TVDB's.
extension TVTimeReader {
  /// What the end of a vote's key stands for, out of 10.
  private static let ratings: [Substring: Int] = ["1": 2, "27": 4, "28": 6, "29": 8, "3": 10]

  /// `tracking-prod-records-v2.csv`
  func readRecord(_ record: ExportRecord) throws {
    let key: String = record["key"].lowercased()
    let isViewing = key.hasPrefix("watch-episode") || key.hasPrefix("rewatch-episode")
    guard isViewing || key.hasPrefix("user-series") else { throw SkippedRow("It is not a viewing or a followed show.") }
    let show = ExportTitle(kind: .tv, name: record.name("series_name"), tvdb: record["s_id"])
    let time: ExportTime? = try reading.time(record["created_at"])
    guard isViewing else { return markShow(at: try index(of: show, added: time), from: record) }
    let episode: ExportEpisode = try episode(inRecord: record)
    let index: Int = try index(of: show, added: time)
    if let id = episode.reference.id { showsByEpisode[id] = index }
    titles.addViewing(to: index, of: episode, at: time, id: key)
    if let rewatches = record.integer("rewatch_count"), rewatches > 0 {
      addPlays(to: index, of: episode, at: time, rewatches: rewatches)
    }
  }

  /// `s_no` and `ep_no` are the numbers of the day of viewing, and the other pair is today's.
  private func episode(inRecord record: ExportRecord) throws -> ExportEpisode {
    let then: EpisodeReference = try reading.episode(
      season: record.first(of: "s_no", "season_number"), number: record.first(of: "ep_no", "episode_number"))
    var now = then
    if !record["season_number"].isEmpty && !record["episode_number"].isEmpty {
      now = try reading.episode(season: record["season_number"], number: record["episode_number"])
    }
    var episode: ExportEpisode = Self.episode(now, tvdb: record.first(of: "ep_id", "episode_id"))
    if then != now { episode.former = then }
    return episode
  }

  /// 0 and 0 stand for an episode that TVDB no longer has in any season, so only its id names it.
  private static func episode(_ numbers: EpisodeReference, tvdb: String) -> ExportEpisode {
    var episode = ExportEpisode(numbers, tvdb: tvdb)
    guard numbers.season == 0, numbers.number == 0, episode.reference.id != nil else { return episode }
    episode.reference.number = nil
    episode.former = numbers
    return episode
  }

  /// `seen_episode.csv` and the like. They tell again of what the newer table has, and name a show without its id.
  func readSeenEpisode(_ record: ExportRecord) throws {
    let episode: ExportEpisode = Self.episode(
      try reading.episode(season: record["episode_season_number"], number: record["episode_number"]),
      tvdb: record["episode_id"])
    let time: ExportTime? = try reading.time(record["created_at"])
    addPlays(to: try show(of: episode, named: record.name("tv_show_name")), of: episode, at: time, rewatches: nil)
  }

  /// `tv_show_rate.csv`
  func readShowRating(_ record: ExportRecord) throws {
    let index: Int = try index(
      of: ExportTitle(kind: .tv, name: record.name("tv_show_name"), tvdb: record["tv_show_id"]))
    titles.rate(index, reading.rating(record["rating"], outOf: 5), at: nil)
  }

  private func show(of episode: ExportEpisode, named name: String) throws -> Int {
    if let known = episode.reference.id.flatMap({ showsByEpisode[$0] }) { return known }
    if !name.isEmpty, let known = showsByName[name.folded] { return known }
    return try index(of: ExportTitle(kind: .tv, name: name))
  }

  /// `tracking-prod-records.csv`, which has the films, and the episodes of early years.
  func readOldRecord(_ record: ExportRecord) throws {
    let type: String = record.keyword("type")
    guard ["watch", "rewatch", "towatch", "follow", "rewatchcount"].contains(type) else {
      throw SkippedRow("It is not a viewing or a title to watch.")
    }
    let time: ExportTime? = try watchTime(in: record) ?? reading.time(record["created_at"])
    guard !record.name("movie_name").isEmpty || record.name("series_name").isEmpty else {
      return try readOldEpisode(record, isViewing: type == "watch" || type == "rewatch", at: time)
    }
    let film = ExportTitle(
      kind: .movie, name: record.name("movie_name"), year: reading.year(ofDate: record["release_date"]))
    let index: Int = try index(of: film, uuid: record["uuid"], added: time)
    if type == "watch" || type == "rewatch" { titles.addViewing(to: index, at: time) }
    if type == "towatch" || type == "follow" { titles.want(index) }
    if let rewatches = record.integer("rewatch_count"), rewatches > 0, type != "towatch" {
      addPlays(to: index, at: nil, rewatches: rewatches)
    }
  }

  /// `followed_tv_show.csv`
  func readFollow(_ record: ExportRecord) throws {
    let show = ExportTitle(kind: .tv, name: record.name("tv_show_name"), tvdb: record["tv_show_id"])
    let index: Int = try index(of: show, added: try reading.time(record["created_at"]))
    if record.flag("archived") == true || record.flag("active") == false {
      titles.batch.rows[index].show.status = .dropped
    } else {
      titles.want(index)
    }
  }

  /// `ratings-live-votes.csv`, and the same for episodes and for earlier years.
  func readVote(_ record: ExportRecord) throws {
    guard let rating = record["vote_key"].split(separator: "-").last.flatMap({ Self.ratings[$0] }) else {
      throw SkippedRow("Its vote is not one of TV Time's five stars.")
    }
    let time: ExportTime? = try reading.time(record["created_at"])
    let showName: String = record.name("series_name")
    let filmName: String = record.name("movie_name")
    if filmName.isEmpty && !(showName.isEmpty && record["season_number"].isEmpty) {
      let episode: ExportEpisode = Self.episode(
        try reading.episode(season: record["season_number"], number: record["episode_number"]),
        tvdb: record["episode_id"])
      return titles.rate(try show(of: episode, named: showName), episode: episode, rating, at: time)
    }
    let known: Int? = filmsByUUID[record["uuid"]] ?? filmsByName[filmName.folded]
    let film: Int = try known ?? index(of: ExportTitle(kind: .movie, name: filmName), uuid: record["uuid"])
    titles.rate(film, rating, at: time)
  }

  /// `lists-prod-lists.csv`, whose `objects` are printed Go maps: `[map[id:80644 type:series] map[…]]`.
  func readObjectList(_ record: ExportRecord) throws {
    let key: String = record["s_key"]
    let objects: [Substring] = record.paragraphs("objects").split(separator: "map[", omittingEmptySubsequences: false)
    var name: String = record.name("name")
    if name.isEmpty && key.hasPrefix("favorite") { name = "Favorites" }
    guard !name.isEmpty || objects.count > 1 else { throw SkippedRow("It is not a list.") }
    let list: String? = try list(withID: key, named: name, description: reading.note(record.paragraphs("description")))
    for (place, object) in objects.dropFirst().enumerated() {
      let words: [Substring] = object.prefix { $0 != "]" }.split(separator: " ")
      func field(_ name: String) -> String { String(words.first { $0.hasPrefix(name) }?.dropFirst(name.count) ?? "") }
      if field("type:") == "series", Int(field("id:")) ?? 0 > 0 {
        let show: Int = try titles.index(of: ExportTitle(kind: .tv, name: "", tvdb: field("id:")))
        titles.put(show, on: list, place: place)
      } else if let film = filmsByUUID[field("uuid:")] {
        titles.put(film, on: list, place: place)
      } else {
        reading.log.leaveOutEntry(place + 1, of: name, at: reading.place)
      }
    }
  }

  private func markShow(at index: Int, from record: ExportRecord) {
    let isForLater = record.flag("is_for_later") == true
    let isUnfollowed = record.flag("is_followed") == false && !isForLater
    if isForLater { postponed.insert(index) }
    if !isUnfollowed { titles.want(index) }
    if record.flag("is_archived") == true || isUnfollowed { titles.batch.rows[index].show.status = .dropped }
  }

  /// The newer table tells of these again, so they count only where it does not.
  private func readOldEpisode(_ record: ExportRecord, isViewing: Bool, at time: ExportTime?) throws {
    let show = ExportTitle(kind: .tv, name: record.name("series_name"), tvdb: record["series_id"])
    let known: Int? = show.tvdb.isEmpty ? showsByName[show.name.folded] : nil
    let index: Int = try known ?? index(of: show, added: time)
    guard isViewing else { return titles.want(index) }
    let episode: ExportEpisode = Self.episode(
      try reading.episode(season: record["season_number"], number: record["episode_number"]), tvdb: record["episode_id"]
    )
    addPlays(to: index, of: episode, at: time, rewatches: record.integer("rewatch_count"))
  }

  /// In seconds since 1970, alone or as in `watch-date-1740862800`.
  private func watchTime(in record: ExportRecord) throws -> ExportTime? {
    let written: String = record.first(of: "watch_date", "watch_date_range_key")
    guard let seconds = written.split(separator: "-").last.flatMap({ UInt32($0) }), seconds > 100_000_000 else {
      if written.hasPrefix("watch") { return nil }
      return try reading.time(written)
    }
    return ExportTime(Date(timeIntervalSince1970: Double(seconds)))
  }
}
