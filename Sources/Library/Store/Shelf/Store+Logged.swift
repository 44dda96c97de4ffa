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
    let videos: [Video] = try shelf.videos(where: "videos.key IN (SELECT video FROM logged WHERE is_to_move)")
    return try videos.compactMap { video in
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

  /// A media server's viewings come by way of the importer, so they are looked for only when a video is about to be
  /// corrected. Where another of its videos is taken for the same, only this one's latest can be told apart.
  func noteWhatServersLogged(of videos: [Video], on shelf: Shelf) throws {
    for own in Dictionary(grouping: videos.filter { $0.handle != nil }, by: \.title).values {
      guard let title = try shelvedTitle(of: own[0], on: shelf), let entry = try title.lead.flatMap(entry(holding:))
      else { continue }
      let told: [ToldViewing] = entry.told(by: title.guide).all
      for video in own {
        let sql = "SELECT told FROM server_items WHERE id = ? AND (is_watched OR told NOT NULL)"
        let latest: [Date?] = try shelf.database.all(sql, video.handle?.itemID) { Date(stored: $0.value(0)) }
        guard let moment = latest.first else { continue }
        let held: [EpisodeReference?] = (title.episodes[video.key] ?? video.numbers.clues.map(\.reference)).map(
          \.byNumbers)
        let viewings: [ToldViewing] = told.filter { held.isEmpty || held.contains($0.episode?.byNumbers) }
        var records: [Viewing] = viewings.flatMap(\.records).filter(\.isOfServer)
        let fellows: [Video] = title.videos(like: video).filter { $0.handle != nil && !$0.isGone }
        if fellows.contains(where: { other in !own.contains { $0.key == other.key } }) {
          records.removeAll { $0.instant?.seconds != moment.map(Instant.init)?.seconds }
        }
        try shelf.note(records.map(\.key), loggedBy: video.key)
      }
    }
  }
}
