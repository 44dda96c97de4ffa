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
    let episode: EpisodeReference = try reading.episode(
      season: record.first(of: "s_no", "season_number"), number: record.first(of: "ep_no", "episode_number"))
    let index: Int = try index(of: show, added: time)
    titles.addViewing(to: index, of: episode, on: time?.day)
    if let rewatches = record.integer("rewatch_count"), rewatches > 0 {
      addPlays(to: index, of: episode, at: time, rewatches: rewatches)
    }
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
    if type == "watch" || type == "rewatch" { titles.addViewing(to: index, on: time?.day) }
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
    }
  }

  /// `ratings-live-votes.csv`, and the same for episodes.
  func readVote(_ record: ExportRecord) throws {
    guard let rating = record["vote_key"].split(separator: "-").last.flatMap({ Self.ratings[$0] }) else {
      throw SkippedRow("Its vote is not one of TV Time's five stars.")
    }
    let day: Day? = try reading.time(record["created_at"])?.day
    let showName: String = record.name("series_name")
    let filmName: String = record.name("movie_name")
    if filmName.isEmpty && !showName.isEmpty {
      let episode: EpisodeReference = try reading.episode(
        season: record["season_number"], number: record["episode_number"])
      let show: Int = try showsByName[showName.folded] ?? index(of: ExportTitle(kind: .tv, name: showName))
      return titles.rate(show, episode: episode, rating, on: day)
    }
    let known: Int? = filmsByUUID[record["uuid"]] ?? filmsByName[filmName.folded]
    let film: Int = try known ?? index(of: ExportTitle(kind: .movie, name: filmName), uuid: record["uuid"])
    titles.rate(film, rating, on: day)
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
    if record.flag("is_archived") == true || isUnfollowed { titles.batch.rows[index].show.status = .dropped }
  }

  /// The newer table tells of these again, so they count only where it does not.
  private func readOldEpisode(_ record: ExportRecord, isViewing: Bool, at time: ExportTime?) throws {
    let show = ExportTitle(kind: .tv, name: record.name("series_name"), tvdb: record["series_id"])
    let known: Int? = show.tvdb.isEmpty ? showsByName[show.name.folded] : nil
    let index: Int = try known ?? index(of: show, added: time)
    guard isViewing else { return }
    let episode: EpisodeReference = try reading.episode(
      season: record["season_number"], number: record["episode_number"])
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
