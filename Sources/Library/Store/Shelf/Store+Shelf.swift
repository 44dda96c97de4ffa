import Catalog
import Platform

/// Reads the shelf together with the library.
extension Store {
  /// Nil where there is no shelf, or `body` gives nil.
  func onShelf<Value>(_ body: (Shelf) throws -> Value?) throws -> Value? {
    try shelfFile?.read(body)?.flatMap(\.self)
  }

  /// The key of the shelf's title that an item stands for. The library may know more of its ids.
  func title(recognising item: Item, on shelf: Shelf) throws -> Int? {
    if let key = try shelf.title(recognising: item, ids: item.titleIDs) { return key }
    guard let lead = try lead(recognising: item) else { return nil }
    let ids: [TitleID]? = try database.first("SELECT ids FROM listing WHERE lead = ?", lead.number) {
      [TitleID](stored: $0.value(0))
    }
    return try shelf.title(withAnyOf: ids ?? [])
  }

  func shelved(_ item: Item, on shelf: Shelf) throws -> ShelvedTitle? {
    try title(recognising: item, on: shelf).flatMap { try ShelvedTitle($0, on: shelf, beside: self) }
  }

  /// Nil if the video has no title yet.
  func shelvedTitle(of video: Video, on shelf: Shelf) throws -> ShelvedTitle? {
    try video.title.flatMap { try ShelvedTitle($0, on: shelf, beside: self) }
  }

  func owns(_ item: Item) throws -> Bool {
    let isOwned: Bool? = try onShelf { shelf in
      try shelf.database.hasRow(
        "SELECT 1 FROM videos WHERE title = ? AND is_gone = 0 LIMIT 1", try title(recognising: item, on: shelf))
    }
    return isOwned ?? false
  }

  /// Works out again which title each video of these groups is, and whether it is in doubt. The user's choice for the
  /// file comes first, then that for its group, and then what the services found.
  func settle(groups: some Sequence<Int>, on shelf: Shelf) throws {
    var titles: Set<Int> = []
    for group in groups {
      let own: [Int?] = try shelf.database.all(
        """
        UPDATE videos SET title = coalesce(videos.chosen_title, groups.chosen_title, groups.title),
          doubt = iif(coalesce(videos.chosen_title, groups.chosen_title) ISNULL, groups.doubt, NULL)
        FROM groups WHERE groups.key = ?1 AND grp = ?1 RETURNING title
        """, group
      ) { $0.optionalInteger(0) }
      titles.formUnion(own.compactMap(\.self))
    }
    for key in titles where try shelf.database.hasRow("SELECT 1 FROM titles WHERE key = ? AND kind = 'tv'", key) {
      guard let show = try ShelvedTitle(key, on: shelf, beside: self) else { continue }
      for video in show.videos where video.doubt == nil && show.episodes[video.key] == nil {
        try shelf.database.run("UPDATE videos SET doubt = ? WHERE key = ?", Doubt.unplaced.rawValue, video.key)
      }
    }
  }

  /// The oldest first.
  func plays(on shelf: Shelf) throws -> [Play] {
    let waiting: [(id: Int, video: Int, began: Date, day: Day?, isSeen: Bool)] = try shelf.database.all(
      "SELECT id, video, began, day, is_seen FROM plays ORDER BY began"
    ) { ($0.integer(0), $0.integer(1), $0.date(2), Day(stored: $0.value(3)), $0.flag(4)) }
    return try waiting.compactMap { row in
      guard let video = try shelf.video(at: row.video), let day = row.day else { return nil }
      let title: ShelvedTitle? = try shelvedTitle(of: video, on: shelf)
      let episodes: [EpisodeReference]? = title?.episodes[video.key]
      var question: Play.Question?
      if !row.isSeen { question = .unseen }
      if video.doubt?.isGuess == true { question = .guess }
      return Play(
        id: row.id, video: video, began: row.began, day: day, item: episodes == nil ? nil : title?.item,
        episodes: episodes ?? [], guide: title?.guide, question: question)
    }
  }
}
