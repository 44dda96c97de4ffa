import Platform

extension Shelf {
  func keptCopies(where condition: String, _ values: (any SQLValue)?...) throws -> [KeptCopy] {
    let sql = "SELECT key, source, path, name, source_size, source_stamp, modified FROM copies"
    return try database.all("\(sql) WHERE \(condition) ORDER BY key", values: values) { row in
      KeptCopy(
        key: row.integer(0), source: row.integer(1), path: row.text(2), name: row.text(3),
        sourceSize: row.optionalInteger(4), sourceStamp: row.text(5), modified: row.optionalInteger(6))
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
