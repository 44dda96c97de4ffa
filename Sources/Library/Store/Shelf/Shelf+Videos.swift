import Catalog
import Platform

/// Reads videos, and keeps where they were left.
extension Shelf {
  /// What is listed under Unmatched.
  static let inDoubtSQL: String = "doubt IS NOT NULL AND NOT is_gone AND NOT is_kept"

  private static let videosSQL: String = """
    SELECT videos.key, path || '/' || name, size, season, episodes, absolute, aired, chosen_episodes, part, doubt,
      is_away OR is_broken_link, is_gone, grp, title, chosen_title IS NOT NULL, position, length, played, began,
      ended, finished, item_id, stream
    FROM videos CROSS JOIN folders ON folders.key = folder LEFT JOIN resume_points ON video = videos.key
    """

  func videos(where condition: String, _ values: (any SQLValue)?...) throws -> [Video] {
    try database.all("\(Self.videosSQL) WHERE \(condition)", values: values, read: Video.init).sorted {
      $0.key < $1.key
    }
  }

  func video(at key: Int) throws -> Video? { try videos(where: "videos.key = ?", key).first }

  /// The one that is at this very path now.
  func video(named path: String) throws -> Video? {
    try videos(where: "path = ? AND name = ? AND NOT is_gone", Files.folder(of: path), path.fileName).first
  }

  /// Those of one title, with any that have gone.
  func videos(ofTitle key: Int) throws -> [Video] { try videos(where: "title = ?", key) }

  /// Those under Unmatched. One that has gone stays there while its play waits for a title.
  func videosInDoubt() throws -> [Video] { try videos(where: Self.inDoubtSQL) + goneVideosInDoubt() }

  func goneVideosInDoubt() throws -> [Video] {
    try videos(where: "videos.key IN (SELECT video FROM plays) AND is_gone AND doubt NOT NULL")
  }

  /// The lot that a video is in.
  func lot(of video: Video) throws -> VideoLot {
    let fellows: [Video] = try videos(where: "grp = ?", video.group).filter { $0.lotKey == video.lotKey }
    return try lot(of: fellows)
  }

  func lot(of videos: [Video]) throws -> VideoLot {
    let reading: Item? = try database.first("SELECT reading FROM groups WHERE key = ?", videos.first?.group) {
      CacheCoding.item(from: $0.bytes(0))
    }
    guard let reading else { throw StoreError.Reason.damaged }
    return VideoLot(videos: videos, reading: reading, title: try videos.first?.title.flatMap(item(ofTitle:)))
  }

  /// In the order in which they were found.
  func lots(among videos: [Video]) -> [[Video]] {
    Dictionary(grouping: videos, by: \.lotKey).values.sorted { $0[0].key < $1[0].key }
  }

  /// The same `id` again adds nothing.
  func keepPlay(_ id: Int, ofVideo key: Int, began: Date, isSeen: Bool) throws {
    try database.run(
      "INSERT OR IGNORE INTO plays VALUES (?, ?, ?, ?, ?)", id, key, began, Day(localAt: began).description, isSeen)
  }

  /// Nil forgets where the video was left.
  func keep(_ point: ResumePoint?, forVideo key: Int) throws {
    guard let point else { return try database.run("DELETE FROM resume_points WHERE video = ?", key) }
    try database.run(
      "INSERT OR REPLACE INTO resume_points VALUES (?, ?, ?, ?, ?, ?)", key, point.position, point.length,
      point.played, point.began, point.ended)
  }
}

extension Video {
  fileprivate init(_ row: Database.Row) {
    var numbers = VideoNumbers()
    numbers.season = row.optionalInteger(3)
    numbers.episodes = row.text(4).split(separator: " ").compactMap { Int($0) }
    numbers.absolute = row.text(5).split(separator: " ").compactMap { Int($0) }
    numbers.aired = Day(stored: row.value(6))
    let resume: ResumePoint? = row.optionalInteger(15).map {
      ResumePoint(
        position: $0, length: row.integer(16), played: row.integer(17), began: row.date(18), ended: row.date(19))
    }
    self.init(
      key: row.integer(0), path: row.text(1), size: row.integer(2), numbers: numbers,
      chosenEpisodes: row.text(7).split(separator: ",").compactMap { EpisodeReference(String($0)) },
      part: row.optionalInteger(8), doubt: Doubt(stored: row.value(9)), isAway: row.flag(10), isGone: row.flag(11),
      resume: resume, group: row.integer(12), title: row.optionalInteger(13), hasOwnTitle: row.flag(14),
      finished: Date(stored: row.value(20)),
      handle: String(stored: row.value(21)).map { ServerHandle(itemID: $0, stream: row.text(22)) })
  }

  /// What the videos of one lot share. Those that fit no episode are corrected a season at a time.
  fileprivate var lotKey: [Int?] {
    guard !isGone else { return [nil, key] }
    guard doubt == .unplaced else { return [group, title] }
    return [group, title, numbers.season]
  }
}
