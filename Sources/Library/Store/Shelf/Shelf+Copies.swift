import Platform

extension Shelf {
  func keptCopies(where condition: String, _ values: (any SQLValue)?...) throws -> [KeptCopy] {
    let sql = "SELECT key, source, path, name, source_size, source_stamp, modified, device FROM copies"
    return try database.all("\(sql) WHERE \(condition) ORDER BY key", values: values) { row in
      KeptCopy(
        key: row.integer(0), source: row.integer(1), path: row.text(2), name: row.text(3),
        sourceSize: row.optionalInteger(4), sourceStamp: row.text(5), modified: row.optionalInteger(6),
        device: row.optionalInteger(7))
    }
  }

  /// A copy that a scan has just found is what its source was, whatever its name says. Returns their groups.
  func identifyNewCopies() throws -> [Int] {
    var groups: [Int] = []
    for copy in try keptCopies(where: "modified NOT NULL AND NOT is_identified") {
      guard let video = try video(named: copy.path) else { continue }
      try database.run(
        """
        UPDATE videos SET (chosen_title, chosen_episodes) = (SELECT title, episodes FROM copies WHERE key = ?)
        WHERE key = ?
        """, copy.key, video.key)
      try database.run("UPDATE copies SET is_identified = 1 WHERE key = ?", copy.key)
      groups.append(video.group)
    }
    return groups
  }
}

extension Store {
  /// A copy is the same film or episode as its source, so a correction of either holds for the copy.
  func passOnToCopies(correctionOf videos: [Video], on shelf: Shelf) throws {
    for old in videos {
      guard let copy = try shelf.keptCopies(where: "source = ? OR path = ?", old.key, old.path).first,
        let video = try shelf.video(at: old.key), let title = try shelvedTitle(of: video, on: shelf)
      else { continue }
      try shelf.database.run(
        "UPDATE copies SET title = ?, episodes = ?, is_identified = ? WHERE key = ?", title.key,
        title.inUsualOrder(title.episodes[video.key] ?? []).nonEmpty, copy.source != video.key, copy.key)
    }
    try settle(groups: shelf.identifyNewCopies(), on: shelf)
  }
}
