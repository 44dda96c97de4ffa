import Catalog
import Platform

/// What the services say of the titles that the videos are. It is kept here, since an owned title need not be saved.
extension Shelf {
  func item(ofTitle key: Int) throws -> Item? {
    try database.first("SELECT item FROM titles WHERE key = ?", key) { CacheCoding.item(from: $0.bytes(0)) }
  }

  func title(withAnyOf ids: [TitleID]) throws -> Int? {
    for id in ids {
      if let key = try database.integer("SELECT title FROM title_ids WHERE id = ?", id.key) { return key }
    }
    return nil
  }

  /// The title that has one of these ids, or else the item's only namesake from another source.
  func title(recognising item: Item, ids: [TitleID]) throws -> Int? {
    if let key = try title(withAnyOf: ids) { return key }
    guard item.standing > .placeholder, item.isAmbiguous != true else { return nil }
    let namesakes: [(key: Int, ids: [TitleID])] = try database.all(
      "SELECT key, ids FROM titles WHERE sort_name = ? AND year IS ? AND kind = ?", item.name.folded, item.year,
      item.kind.rawValue
    ) { ($0.integer(0), [TitleID](stored: $0.value(1)) ?? []) }
    return namesakes.filter { !Identity.areDifferent($0.ids, ids) }.only?.key
  }

  /// Returns the title's key. One that is here already stays as it is.
  func addTitle(_ item: Item) throws -> Int {
    if let key = try title(withAnyOf: item.titleIDs) { return key }
    try database.run(
      "INSERT INTO titles (item, ids, kind, sort_name, other_names, genres, makers) VALUES ('', '', '', '', '', '', '')"
    )
    let key: Int = database.lastInsertedKey
    try write(item, Tags(item), ofTitle: key)
    return key
  }

  /// Details may show that two titles are one, which are then joined.
  func describe(title key: Int, with detail: Detail) throws {
    guard let earlier = try item(ofTitle: key) else { return }
    var item: Item = detail.item.completed(by: earlier)
    item.aliases = (item.aliases + earlier.allIDs).uniqued(by: \.self).filter { $0 != item.id }
    for id in item.titleIDs {
      if let twin = try title(withAnyOf: [id]), twin != key { try join(title: twin, to: key) }
    }
    try write(item, Tags(detail), ofTitle: key)
    try database.run("UPDATE titles SET minutes = ?, language = ? WHERE key = ?", detail.minutes, detail.language, key)
  }

  func keep(_ guide: EpisodeGuide, ofTitle key: Int) throws {
    try database.run("DELETE FROM episodes WHERE title = ?", key)
    for (place, episode) in guide.episodes.enumerated() {
      try database.run(
        "INSERT INTO episodes VALUES (?, ?, ?, ?, ?, ?, ?)", key, place, episode.id, episode.season, episode.number,
        episode.name, episode.date?.description)
    }
    try database.run(
      "UPDATE titles SET guide_source = ?, has_ended = ? WHERE key = ?", guide.source.rawValue, guide.hasEnded, key)
  }

  /// Its episodes have no synopses, stills or times. Nil until they have been fetched.
  func guide(ofTitle key: Int) throws -> EpisodeGuide? {
    let facts: (source: ItemID.Source, hasEnded: Bool)? = try database.first(
      "SELECT guide_source, has_ended FROM titles WHERE key = ?", key
    ) { row in ItemID.Source(rawValue: row.text(0)).map { ($0, row.flag(1)) } }
    guard let facts else { return nil }
    let episodes: [Episode] = try database.all(
      "SELECT id, season, number, name, day FROM episodes WHERE title = ? ORDER BY place", key
    ) { row in
      var episode = Episode(id: row.text(0), season: row.integer(1), number: row.optionalInteger(2))
      episode.name = row.text(3)
      episode.date = Day(stored: row.value(4))
      return episode
    }
    return EpisodeGuide(source: facts.source, episodes: episodes, hasEnded: facts.hasEnded)
  }

  /// Names and numbers stay, since they say which titles and episodes the user's files are.
  func dropWhatTMDBNoLongerAllows() throws {
    let sql = "SELECT key FROM titles WHERE described BETWEEN 1 AND ? AND ids GLOB 'tmdb:*' AND players NOT NULL"
    for key in try database.integers(sql, now() - Holdings.longestKept) {
      guard let old = try item(ofTitle: key) else { continue }
      var bare = Item(id: old.id, name: old.name, year: old.year)
      bare.aliases = old.aliases
      try write(bare, Tags(bare), ofTitle: key)
    }
  }

  /// Deletes the groups, titles and folders that no video needs.
  func dropWhatIsUnused() throws {
    try database.execute(
      """
      DELETE FROM groups WHERE key NOT IN (SELECT grp FROM videos);
      DELETE FROM folders WHERE digest IS NULL AND key NOT IN (SELECT folder FROM videos);
      DELETE FROM titles WHERE key NOT IN (
        SELECT title FROM videos WHERE title NOT NULL
        UNION SELECT title FROM copies
        UNION SELECT title FROM groups WHERE title NOT NULL
        UNION SELECT chosen_title FROM groups WHERE chosen_title NOT NULL);
      DELETE FROM title_ids WHERE title NOT IN (SELECT key FROM titles);
      DELETE FROM episodes WHERE title NOT IN (SELECT key FROM titles);
      """)
  }

  private func write(_ item: Item, _ tags: Tags, ofTitle key: Int) throws {
    try database.run(
      """
      UPDATE titles SET item = ?, ids = ?, kind = ?, sort_name = ?, other_names = ?, year = ?, average = ?, genres = ?,
        makers = ?, players = ?
      WHERE key = ?
      """, try CacheCoding.json(item), item.titleIDs.stored, item.kind.rawValue, item.name.folded, item.otherNames,
      item.year, item.ratingInThousandths, tags.genres, tags.makers, tags.players, key)
    for id in item.titleIDs { try database.run("INSERT OR REPLACE INTO title_ids VALUES (?, ?)", id.key, key) }
  }

  private func join(title twin: Int, to key: Int) throws {
    for table in ["groups", "videos"] {
      for column in ["title", "chosen_title"] {
        try database.run("UPDATE \(table) SET \(column) = ? WHERE \(column) = ?", key, twin)
      }
    }
    for table in ["title_ids", "copies"] {
      try database.run("UPDATE \(table) SET title = ? WHERE title = ?", key, twin)
    }
    try database.run("DELETE FROM episodes WHERE title = ?", twin)
    try database.run("DELETE FROM titles WHERE key = ?", twin)
  }
}
