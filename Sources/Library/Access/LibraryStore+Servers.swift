import Catalog
import Platform

/// What the shelf remembers of media servers.
extension LibraryStore {
  /// A server's position that is this close to the one kept here is only the echo of that. In seconds.
  private static let samePosition: Int = 15

  /// Tells this machine from the user's others.
  package nonisolated var machineMark: String { StoreLocation.machineMark(forStoreAt: location.path) }

  /// For a lock that lets one Blossom at a time do something with the shelf.
  package nonisolated func lockPath(for work: String) -> String {
    "\(Files.folder(of: location.path))/locks/\(String(work.stableHash, radix: 36))"
  }

  /// By the server's name.
  package func serverBookmarks() async throws(StoreError) -> [String: ServerBookmark] {
    try await use { file in
      var bookmarks: [String: ServerBookmark] = [:]
      try file.shelf.read { shelf in
        try shelf.database.forEach("SELECT name, bookmark FROM servers") { row in
          bookmarks[row.text(0)] = try JSONDecoder().decode(ServerBookmark.self, from: Data(row.bytes(1)))
        }
      }
      return bookmarks
    }
  }

  /// The last states of those items that have been seen before. Nil asks for all.
  package func states(of ids: [String]?, onServer name: String) async throws(StoreError) -> [String: ServerItemState] {
    let sql = "SELECT id, \(ServerItemState.columns) FROM server_items WHERE server = ?"
    return try await use { file in
      var states: [String: ServerItemState] = [:]
      func take(_ row: Database.Row) { states[row.text(0)] = ServerItemState(row) }
      try file.shelf.read { shelf in
        guard let ids else { return try shelf.database.forEach(sql, [name], visit: take) }
        for id in ids { try shelf.database.forEach(sql + " AND id = ?", [name, id], visit: take) }
      }
      return states
    }
  }

  /// For each of these films or episodes, its latest state under any id.
  package func states(ofIdentities identities: [Int], onServer name: String) async throws(StoreError)
    -> [Int: ServerItemState]
  {
    let sql = """
      SELECT id, \(ServerItemState.columns) FROM server_items INDEXED BY server_items_by_identity
      WHERE identity = ? AND server = ? ORDER BY settled DESC, is_watched DESC LIMIT 1
      """
    return try await use { file in
      var states: [Int: ServerItemState] = [:]
      try file.shelf.read { shelf in
        for identity in identities {
          try shelf.database.forEach(sql, [identity, name]) { states[identity] = ServerItemState($0) }
        }
      }
      return states
    }
  }

  /// Those of these rows of its history that have been dealt with.
  package func settledPlays(among keys: [String], onServer name: String) async throws(StoreError) -> Set<String> {
    try await use { file in
      let settled: [String]? = try file.shelf.read { shelf in
        try keys.filter {
          try shelf.database.hasRow("SELECT 1 FROM server_plays WHERE server = ? AND key = ?", name, $0)
        }
      }
      return Set(settled ?? [])
    }
  }

  /// By their paths, the server's videos that have been corrected or played here.
  package func uses(ofVideosOnServer name: String) async throws(StoreError) -> [String: ServerVideoUse] {
    let sql = """
      SELECT path || '/' || name, videos.key,
        coalesce(videos.chosen_title, chosen_episodes, groups.chosen_title) NOT NULL AS is_corrected, opened, finished
      FROM videos JOIN folders ON folders.key = folder JOIN groups ON groups.key = grp
      WHERE item_id NOT NULL AND NOT is_gone AND (is_corrected OR coalesce(opened, finished) NOT NULL)
      """
    return try await use { file in
      var uses: [String: ServerVideoUse] = [:]
      try file.shelf.read { shelf in
        try shelf.database.forEach(sql) { row in
          guard VideoPlace(ofPath: row.text(0)) == .server(name) else { return }
          uses[row.text(0)] = ServerVideoUse(
            key: row.integer(1), isCorrected: row.flag(2), opened: Date(stored: row.value(3)),
            finished: Date(stored: row.value(4)))
        }
      }
      return uses
    }
  }

  package func noteOpening(ofVideo key: Int) async throws(StoreError) {
    try await use { file in
      try file.shelf.write(.playing(announced: false)) { shelf in
        try shelf.database.run("UPDATE videos SET opened = ? WHERE key = ?", shelf.now(), key)
      }
    }
  }

  /// With no `bookmark`, the old one stays.
  package func take(_ update: ServerUpdate, _ bookmark: ServerBookmark?, fromServer name: String)
    async throws(StoreError)
  {
    try await use { file in
      try file.shelf.write(.playing(announced: !update.positions.isEmpty || !update.doubts.isEmpty)) { shelf in
        let database: Database = shelf.database
        if let bookmark {
          try database.run("INSERT OR REPLACE INTO servers VALUES (?, ?)", name, try CacheCoding.json(bookmark))
        }
        for (id, state) in update.states {
          try database.run(
            "INSERT OR REPLACE INTO server_items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", name, id, state.isWatched,
            state.finishes, state.position, state.settled, state.underWay, state.told, state.asked, state.identity)
        }
        for key in update.plays { try database.run("INSERT OR IGNORE INTO server_plays VALUES (?, ?)", name, key) }
        for position in update.positions { try Self.take(position, on: shelf) }
        for (path, began) in update.settledDoubts {
          let video: Int? = try shelf.video(named: path)?.key
          try database.run("DELETE FROM plays WHERE video = ? AND began = ? AND NOT is_seen", video, began)
        }
        for (path, began) in update.doubts {
          guard let video = try shelf.video(named: path) else { continue }
          try shelf.keepPlay(Int.random(in: 0 ... .max), ofVideo: video.key, began: began, isSeen: false)
        }
      }
    }
  }

  /// The next look at it is a first one. Its items' states are kept if `isSameUser`, since those say which of its dates
  /// were real viewings.
  package func forgetServer(named name: String, isSameUser: Bool) async throws(StoreError) {
    guard hasShelf else { return }
    try await use { file in
      try file.shelf.write(.playing(announced: false)) { shelf in
        try shelf.database.run(
          """
          UPDATE servers SET bookmark = json_remove(bookmark, '$.survey', '$.listed', '$.asked', '$.trouble')
          WHERE name = ?
          """, name)
        if !isSameUser { try shelf.database.run("DELETE FROM server_items WHERE server = ?", name) }
        try shelf.database.run("DELETE FROM server_plays WHERE server = ?", name)
      }
    }
  }

  private static func take(_ position: ServerUpdate.Position, on shelf: Shelf) throws {
    guard let video = try shelf.video(named: position.path) else { return }
    var point: ResumePoint = position.point
    if let own = video.resume {
      // A server may give only the time at which its sitting began.
      let isOwnLater: Bool = own.ended > point.ended + Double(point.length)
      // Near either end of a part, a server keeps no exact place.
      let isOwnBetter: Bool = video.part != nil && own.ended > point.ended
      guard !isOwnLater, !isOwnBetter, abs(own.position - point.position) > samePosition else { return }
      point.ended = max(point.ended, own.ended)
    }
    try shelf.keep(point.position > 0 ? point : nil, forVideo: video.key)
  }
}

extension ServerItemState {
  fileprivate static let columns: String = "is_watched, finishes, position, settled, under_way, told, asked, identity"

  /// The row has an id before those columns.
  fileprivate init(_ row: Database.Row) {
    self.init()
    isWatched = row.flag(1)
    finishes = row.integer(2)
    position = row.integer(3)
    settled = Date(stored: row.value(4))
    underWay = Date(stored: row.value(5))
    told = Date(stored: row.value(6))
    asked = Date(stored: row.value(7))
    identity = row.integer(8)
  }
}
