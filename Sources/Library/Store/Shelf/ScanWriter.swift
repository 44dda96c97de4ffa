import Catalog
import Platform

/// Writes what a scan found. A video keeps its row, and so its correction and its resume point, wherever it moves.
struct ScanWriter {
  private struct Arrival {
    let folder: Int
    let video: FoundVideo
    var isNews: Bool = false
  }

  /// What the user has said or done that must not go with a file.
  private static let isWorthKeepingSQL: String = """
    chosen_title NOT NULL OR chosen_episodes NOT NULL OR is_kept
    OR key IN (SELECT video FROM resume_points UNION SELECT video FROM plays UNION SELECT video FROM logged)
    OR grp IN (SELECT key FROM groups WHERE chosen_title NOT NULL)
    """

  private let shelf: Shelf
  private let database: Database
  private(set) var tally: ScanTally = .init()
  /// Those whose videos may now be of another title or episode.
  private(set) var touchedGroups: Set<Int> = []
  private var newGroups: Set<Int> = []

  init(_ shelf: Shelf) {
    self.shelf = shelf
    database = shelf.database
  }

  mutating func write(_ scan: FolderScan) throws {
    let before: Int = try countOfVideos()
    let corrected: [Int] = try database.integers(
      """
      SELECT key FROM groups
      WHERE chosen_title NOT NULL AND EXISTS (SELECT 1 FROM videos WHERE grp = groups.key AND NOT is_gone)
      """)
    let areKnown: [Bool] = try scan.changed.map { try isInKnownPlace($0.path) }
    for path in scan.away { try database.run("UPDATE folders SET is_away = 1 WHERE path = ?", path) }
    for path in scan.back { try database.run("UPDATE folders SET is_away = 0 WHERE path = ?", path) }
    for path in scan.gone { _ = try empty(folderAt: path, facts: nil) }
    var open: [Arrival] = []
    for (folder, isKnown) in zip(scan.changed, areKnown) {
      let key: Int =
        if folder.isPartial {
          try makeRoom(in: folder)
        } else {
          try empty(folderAt: folder.path, facts: folder.facts, brokenLinks: folder.brokenLinks)
        }
      open += folder.videos.map { Arrival(folder: key, video: $0, isNews: isKnown) }
    }
    open = try open.filter { try !take(unchanged: $0) }
    open = try open.filter { try !take(moved: $0) }
    open = try open.filter { try !take(replaced: $0) }
    for arrival in open { _ = try add(arrival, isGone: false) }
    tally.added += open.count
    tally.removed = max(0, before + tally.added - (try countOfVideos()))
    try passOnCorrections(ofGroupsThatWereThere: corrected)
    try database.run("DELETE FROM videos WHERE is_gone AND NOT (\(Self.isWorthKeepingSQL)) AND found > 0")
    try shelf.dropWhatIsUnused()
  }

  /// For a file outside the user's folders that is played. It is not owned. Returns its key.
  mutating func addVisitor(_ video: FoundVideo, inFolder path: String) throws -> Int {
    try database.run("INSERT OR IGNORE INTO folders (path) VALUES (?)", path)
    let folder: Int = try database.integer("SELECT key FROM folders WHERE path = ?", path) ?? 0
    let key: Int = try add(Arrival(folder: folder, video: video), isGone: true)
    // With no time of finding it is never deleted, which a scan could otherwise do while it plays.
    try database.run("UPDATE videos SET found = 0 WHERE key = ?", key)
    return key
  }

  private func countOfVideos() throws -> Int {
    try database.integer("SELECT count(*) FROM videos WHERE NOT is_gone") ?? 0
  }

  /// Takes a folder's videos to be gone until each is found again, apart from links to a drive that is away. Returns
  /// its key.
  private func empty(folderAt path: String, facts: FolderScan.Known?, brokenLinks: [String] = []) throws -> Int {
    let key: Int? = try database.integer(
      """
      INSERT INTO folders (path, digest, is_mount) VALUES (?1, ?2, ?3)
      ON CONFLICT DO UPDATE SET digest = ?2, is_mount = ?3, is_away = 0 RETURNING key
      """, path, facts?.digest, facts?.isMount ?? false)
    try database.run(
      "UPDATE videos SET is_broken_link = NOT is_gone AND name IN (SELECT value FROM json_each(?)) WHERE folder = ?",
      try CacheCoding.json(brokenLinks), key)
    try database.run("UPDATE videos SET is_gone = 1 WHERE folder = ? AND NOT is_broken_link", key)
    return key ?? 0
  }

  /// As `empty`, for only the videos that are about to be written. The next whole listing writes the folder again.
  private func makeRoom(in folder: FolderScan.Folder) throws -> Int {
    let key: Int? = try database.integer(
      "INSERT INTO folders (path, digest) VALUES (?, 0) ON CONFLICT DO UPDATE SET digest = 0, is_away = 0 RETURNING key",
      folder.path)
    for video in folder.videos {
      try database.run("UPDATE videos SET is_gone = 1 WHERE folder = ? AND name = ?", key, video.name)
    }
    return key ?? 0
  }

  private mutating func take(unchanged arrival: Arrival) throws -> Bool {
    let sql = "SELECT key FROM videos WHERE folder = ? AND name = ? AND size = ? AND is_gone"
    guard let key = try database.integer(sql, arrival.folder, arrival.video.name, arrival.video.size) else {
      return false
    }
    try place(arrival, at: key)
    return true
  }

  /// Moving a file keeps its size and time, and copying it keeps its size and name.
  private mutating func take(moved arrival: Arrival) throws -> Bool {
    let video: FoundVideo = arrival.video
    // A name alone proves nothing.
    let condition: String = if video.size > 0 { "(modified = ?2 OR name = ?3)" } else { "modified = ?2" }
    let gone: Int? = try database.integer(
      """
      SELECT key FROM videos INDEXED BY videos_gone WHERE is_gone AND size = ?1 AND \(condition)
      ORDER BY modified = ?2 DESC, name = ?3 DESC LIMIT 1
      """, video.size, video.modified, video.name)
    guard let key = try gone ?? copyOfVideoThatIsAway(like: video) else { return false }
    try place(arrival, at: key)
    if gone == nil { tally.added += 1 } else { tally.moved += 1 }
    return true
  }

  /// A folder whose videos have all been moved elsewhere looks like an unplugged drive. Its rows stay, in case it is one.
  private func copyOfVideoThatIsAway(like video: FoundVideo) throws -> Int? {
    try database.integer(
      """
      INSERT INTO videos (folder, name, size, modified, found, grp, chosen_title, chosen_episodes, is_kept)
      SELECT folder, name, size, modified, found, grp, chosen_title, chosen_episodes, is_kept FROM videos
      WHERE size = ? AND modified = ? AND folder IN (SELECT key FROM folders WHERE key = folder AND is_away) LIMIT 1
      RETURNING key
      """, video.size, video.modified)
  }

  /// A better copy under the same name, or a download that has grown.
  private mutating func take(replaced arrival: Arrival) throws -> Bool {
    let sql = "SELECT key FROM videos WHERE folder = ? AND name = ? AND is_gone"
    guard let key = try database.integer(sql, arrival.folder, arrival.video.name) else { return false }
    // It may be another film altogether, whose correction says nothing of what the old file logged.
    try database.run("DELETE FROM logged WHERE video = ? AND NOT is_to_move", key)
    try place(arrival, at: key)
    return true
  }

  /// A server has no row for its top.
  private func isInKnownPlace(_ path: String) throws -> Bool {
    if case .server = VideoPlace(ofPath: path) {
      let prefix: String = VideoPlace(ofPath: path).prefix + "/"
      return try database.hasRow("SELECT 1 FROM folders WHERE path >= ?1 AND path < ?1 || x'FF'", prefix)
    }
    return try Files.pathsUp(from: path).contains {
      try database.hasRow("SELECT 1 FROM folders WHERE path = ? AND digest NOT NULL", $0)
    }
  }

  private mutating func add(_ arrival: Arrival, isGone: Bool) throws -> Int {
    let group: Int = try group(of: arrival.video)
    try database.run(
      "INSERT INTO videos (folder, name, size, modified, found, grp, is_news) VALUES (0, '', 0, 0, 0, ?, ?)", group,
      arrival.isNews)
    let key: Int = database.lastInsertedKey
    try update(arrival, at: key, group: group, isGone: isGone)
    return key
  }

  /// Gives an earlier row to a file. If its name now says something else, it takes its group's correction along.
  private mutating func place(_ arrival: Arrival, at key: Int) throws {
    let group: Int = try group(of: arrival.video)
    let correction: Int? = try database.integer(
      "SELECT groups.chosen_title FROM videos JOIN groups ON groups.key = grp WHERE videos.key = ? AND grp != ?", key,
      group)
    if let correction {
      if newGroups.contains(group) {
        try database.run("UPDATE groups SET chosen_title = ? WHERE key = ? AND chosen_title ISNULL", correction, group)
      }
      try database.run(
        """
        UPDATE videos SET chosen_title = ?1
        WHERE key = ?2 AND chosen_title ISNULL AND ?1 IS NOT (SELECT chosen_title FROM groups WHERE key = ?3)
        """, correction, key, group)
      // Or it would stay behind, for the next file that is given the old name.
      try database.run(
        """
        UPDATE groups SET chosen_title = NULL WHERE key = (SELECT grp FROM videos WHERE key = ?1)
          AND NOT EXISTS (SELECT 1 FROM videos WHERE grp = groups.key AND key != ?1)
        """, key)
    }
    try update(arrival, at: key, group: group, isGone: false)
  }

  private mutating func update(_ arrival: Arrival, at key: Int, group: Int, isGone: Bool) throws {
    let video: FoundVideo = arrival.video
    let numbers: VideoNumbers = video.numbers
    try database.run(
      """
      UPDATE videos SET folder = ?, name = ?, size = ?, modified = ?, found = iif(found, found, ?), is_gone = ?, grp = ?,
        season = ?, episodes = ?, absolute = ?, aired = ?, part = ?, item_id = ?, stream = ?
      WHERE key = ?
      """, arrival.folder, video.name, video.size, video.modified, shelf.now(), isGone, group, numbers.season,
      numbers.episodes.map(String.init).joined(separator: " "),
      numbers.absolute.map(String.init).joined(separator: " "), numbers.aired?.description, video.part,
      video.handle?.itemID, video.handle?.stream, key)
    touchedGroups.insert(group)
  }

  /// A new group takes what the services said of another with the same reading, which is so where a folder has moved.
  private mutating func group(of video: FoundVideo) throws -> Int {
    let ids: StoredValue = video.reading.titleIDs.adding(video.otherIDs).stored
    if let key = try database.integer("SELECT key FROM groups WHERE ids = ? AND home = ?", ids, video.home) {
      return key
    }
    try database.run(
      "INSERT INTO groups (ids, home, reading) VALUES (?, ?, ?)", ids, video.home, try CacheCoding.json(video.reading))
    let key: Int = database.lastInsertedKey
    try database.run(
      """
      UPDATE groups SET (title, doubt, asked, asked_of) = (other.title, other.doubt, other.asked, other.asked_of)
      FROM (SELECT * FROM groups WHERE ids = ?1 AND asked > 0 LIMIT 1) AS other WHERE groups.key = ?2
      """, ids, key)
    newGroups.insert(key)
    return key
  }

  /// A better copy has another size and often another folder, but its name says the same as that of the one that went.
  /// A name with no year may fit many titles, so there the one must come as the other goes.
  private mutating func passOnCorrections(ofGroupsThatWereThere corrected: [Int]) throws {
    let groups: [Int] = try database.integers(
      """
      UPDATE groups SET chosen_title = old.chosen_title
      FROM (
        SELECT key, ids, chosen_title, chosen_after FROM groups
        WHERE chosen_title NOT NULL AND NOT EXISTS (SELECT 1 FROM videos WHERE grp = groups.key AND NOT is_gone)
      ) AS old
      WHERE groups.ids = old.ids AND groups.chosen_title ISNULL
        AND old.chosen_after < (SELECT min(key) FROM videos WHERE grp = groups.key AND NOT is_gone)
        AND (json_extract(reading, '$.year') NOT NULL
          OR old.key IN (SELECT value FROM json_each(?)) AND groups.key IN (SELECT value FROM json_each(?)))
      RETURNING key
      """, try CacheCoding.json(corrected), try CacheCoding.json(Array(newGroups)))
    let heirs: [Int] = try database.integers(
      """
      UPDATE videos SET (chosen_title, chosen_episodes) = (old.chosen_title, old.chosen_episodes)
      FROM (SELECT * FROM videos WHERE is_gone AND coalesce(chosen_title, chosen_episodes) NOT NULL) AS old
      WHERE (videos.grp, videos.episodes, videos.absolute) = (old.grp, old.episodes, old.absolute)
        AND videos.key > old.chosen_after AND videos.season IS old.season AND videos.aired IS old.aired
        AND NOT videos.is_gone AND coalesce(videos.chosen_title, videos.chosen_episodes) ISNULL
      RETURNING grp
      """)
    // A copy under another name has only its size in common, which is enough where that name leads nowhere.
    let copies: [Int] = try database.integers(
      """
      UPDATE videos SET (chosen_title, chosen_episodes) = (old.title, old.chosen_episodes)
      FROM (
        SELECT size, videos.title, chosen_episodes, max(coalesce(videos.chosen_after, 0), coalesce(groups.chosen_after, 0)) AS after
        FROM videos JOIN groups ON groups.key = grp
        WHERE is_gone AND size > 0 AND coalesce(videos.chosen_title, groups.chosen_title) NOT NULL
      ) AS old
      WHERE videos.size = old.size AND videos.key > old.after AND NOT is_gone AND videos.chosen_title ISNULL
        AND grp IN (SELECT key FROM groups WHERE key = grp AND chosen_title ISNULL AND doubt NOT NULL)
        AND (SELECT count(*) FROM videos AS same WHERE same.size = old.size) = 2
      RETURNING grp
      """)
    touchedGroups.formUnion(groups + heirs + copies)
    // Or it would be passed on again, over what the user says of its heir.
    try database.run("UPDATE videos SET chosen_after = (SELECT max(key) FROM videos) WHERE is_gone")
  }
}
