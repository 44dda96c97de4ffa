import Catalog
import Platform

/// Which viewings came from which video, so that they can follow its correction.
extension Shelf {
  func note(_ records: [ViewingKey], loggedBy video: Int) throws {
    for record in records {
      try database.run(
        "INSERT OR REPLACE INTO logged (video, title, viewing) VALUES (?, ?, ?)", video, record.title.number,
        record.id.number)
    }
  }
}

extension Store {
  /// Those of a video that fits no episode yet are left to wait.
  func misfiledViewings(on shelf: Shelf) throws -> [MisfiledViewings] {
    var titles: [Int?: ShelvedTitle] = [:]
    let due: [Int] =
      try shelf.database.integers("SELECT video FROM logged WHERE is_to_move") + videosLoggedTwice(on: shelf)
    return try due.uniqued(by: \.self).compactMap(shelf.video(at:)).compactMap { video in
      if titles[video.title] == nil { titles[video.title] = try shelvedTitle(of: video, on: shelf) }
      guard video.doubt == nil, let title = titles[video.title], let episodes = title.episodes[video.key] else {
        return nil
      }
      let records: [ViewingKey] = try shelf.database.all("SELECT title, viewing FROM logged WHERE video = ?", video.key)
      {
        ViewingKey(title: $0.recordID(0), id: $0.recordID(1))
      }
      return MisfiledViewings(
        video: video.key, records: records, item: title.item, episodes: episodes, guide: title.guide)
    }
  }

  /// A record that has been moved comes back beside its successor if another machine was editing it meanwhile.
  private func videosLoggedTwice(on shelf: Shelf) throws -> [Int] {
    func liveInstant(_ row: Database.Row) throws -> Int? {
      let sql = "SELECT instant FROM viewings WHERE title = ? AND id = ? AND NOT deleted"
      return try database.integer(sql, row.integer(0), row.integer(1))
    }
    let back: [(video: Int, instant: Int?)] = try shelf.database.all(
      "SELECT title, viewing, video FROM logged WHERE was_moved"
    ) { ($0.integer(2), try liveInstant($0)) }
    return try back.filter { video, instant in
      let sql = "SELECT title, viewing FROM logged WHERE video = ? AND NOT was_moved"
      return try instant != nil && shelf.database.all(sql, video, read: liveInstant).contains(instant)
    }.map(\.video)
  }

  /// A media server's viewings come by way of the importer, so they are looked for only when a video is about to be
  /// corrected.
  func noteWhatServersLogged(of videos: [Video], on shelf: Shelf) throws {
    for own in Dictionary(grouping: videos.filter { $0.handle != nil }, by: \.title).values {
      guard let title = try shelvedTitle(of: own[0], on: shelf), let entry = try title.lead.flatMap(entry(holding:))
      else { continue }
      let heard: [Viewing] = entry.viewings.filter(\.isOfServer)
      for video in own {
        try shelf.note(records(of: video, of: title, among: heard, on: shelf).map(\.key), loggedBy: video.key)
      }
    }
  }

  /// Where the server has several videos under the same numbers, only each one's latest viewing can be told apart.
  private func records(of video: Video, of title: ShelvedTitle, among heard: [Viewing], on shelf: Shelf) throws
    -> [Viewing]
  {
    guard case .server(let name) = video.place, let id = video.handle?.itemID else { return [] }
    let sql = """
      SELECT json_extract(bookmark, '$.account'), told FROM server_items JOIN servers ON name = server
      WHERE server = ? AND id = ? AND (is_watched OR told NOT NULL)
      """
    let state: (account: String, latest: Int?)? = try shelf.database.first(sql, name, id) {
      ($0.text(0), $0.optionalInteger(1))
    }
    guard let state else { return [] }
    let numbers: VideoNumbers = video.numbers
    let parts: [EpisodeReference?] = if numbers.clues.isEmpty { [nil] } else { numbers.clues.map(\.reference) }
    let isAlone: Bool = !title.videos.contains { $0.numbers == numbers && ![nil, id].contains($0.handle?.itemID) }
    return heard.filter { record in
      guard state.account.hasPrefix(record.witness ?? "") else { return false }
      let isLatest: Bool = state.latest != nil && record.instant?.seconds == state.latest
      // An episode with no numbers went by its name, which the shelf does not keep.
      if numbers.season == nil && isLatest { return true }
      return (isAlone || isLatest) && parts.contains(where: record.wasTold(as:))
    }
  }
}

extension Viewing {
  /// A server's record keeps the origin that the server's own numbers gave it, wherever it is moved.
  fileprivate func wasTold(as episode: EpisodeReference?) -> Bool {
    var told = ImportedViewing(day: instant?.day, episode: episode)
    told.witness = witness
    told.instant = instant
    return [told].identified().first?.origin == origin
  }
}
