import Catalog
import Platform

/// A service's description of an item. Its details and pictures are filed under the same key.
struct KeptFacts {
  let key: Int
  /// In seconds since 1970.
  let updated: Int
  let item: Item

  fileprivate var rank: (Item.Standing, Int, Int) { (item.standing, updated, key) }
}

/// The columns that are taken out of an item's details.
struct DetailSummary {
  let fetched: Date
  /// A film's release or a show's next episode.
  let coming: Day?
  /// Such as `S2 E5 · Thaw`.
  let episode: String?
  let minutes: Int?
  let language: String?
  /// A film's digital release.
  let digital: Day?
}

/// What services said, kept for use offline. It is filed under their ids, so losing it costs no record.
extension Store {
  /// How long the cache keeps what no entry uses, so that an undo brings the pictures back too.
  private static let unusedLifetime: TimeInterval = 7 * 86_400

  /// The best description under any of these ids, and of equally good ones the latest.
  func facts(withAnyOf ids: [TitleID]) throws -> KeptFacts? {
    var found: [KeptFacts] = []
    for id in ids {
      try database.forEach("SELECT key, updated, item FROM facts WHERE id = ?", [id.key]) { row in
        guard let item = CacheCoding.item(from: row.bytes(2)) else { return }
        found.append(KeptFacts(key: row.integer(0), updated: row.integer(1), item: item))
      }
    }
    return found.max { $0.rank < $1.rank }
  }

  /// A description never replaces a better one. The titles that have its id must be listed again afterwards.
  @discardableResult
  func keepFacts(of described: Item) throws -> Int {
    let id = TitleID(described.id)
    var item = described
    if let earlier = try facts(withAnyOf: [id]) {
      guard described.standing >= earlier.item.standing else { return earlier.key }
      item = described.completed(by: earlier.item)
      guard item != earlier.item else { return earlier.key }
    }
    let key: Int? = try database.integer(
      """
      INSERT INTO facts (id, updated, item) VALUES (?1, ?2, ?3)
      ON CONFLICT (id) DO UPDATE SET updated = ?2, item = ?3 RETURNING key
      """, id.key, now(), try CacheCoding.json(item))
    guard let key else { throw StoreError.Reason.damaged }
    try keep(Tags(item), at: key)
    try database.run(
      "DELETE FROM pictures WHERE key = ? AND template IS NOT ? AND template IS NOT ?", key, item.picture?.template,
      item.largePicture?.template)
    return key
  }

  /// Keeps newer details of a saved item, and learns its other ids from them.
  func keep(_ detail: Detail, for id: ItemID) throws {
    guard let listed = try listedEntry(withID: id), let entry = try entry(holding: listed.lead) else { return }
    // A starter title's details say nothing new about one that a service has described.
    guard detail.item.standing >= listed.standing, !TitleID(detail.item.id).isLocal else { return }
    var described: Item = detail.item
    // The details were fetched under this id, which proves that it and their own ids are one title.
    if !described.titleIDs.overlaps(entry.ids) { described.aliases.append(id) }
    let key: Int = try keepFacts(of: described)
    try write(detail, fetched: now(), at: key)
    // These facts must count as the latest, even if another source described the title within the same second.
    try database.run(
      "UPDATE facts SET updated = max(?1, coalesce((SELECT updated + 1 FROM facts WHERE key = ?2), 0)) WHERE key = ?3",
      now(), listed.factsKey, key)
    try identify(entry.titles, of: entry, as: described)
    try database.run("UPDATE listing SET due = 0 WHERE lead = ?", try lead(withID: TitleID(id))?.number)
  }

  /// Nil also if they cannot be read.
  func detail(at key: Int) throws -> Detail? {
    try database.first("SELECT detail FROM details WHERE key = ?", key) { CacheCoding.detail(from: $0.bytes(0)) }
  }

  func detailSummary(at key: Int) throws -> DetailSummary? {
    let sql = "SELECT fetched, coming, episode, minutes, language, digital FROM details WHERE key = ?"
    return try database.first(sql, key) { row in
      DetailSummary(
        fetched: row.date(0), coming: Day(stored: row.value(1)), episode: String(stored: row.value(2)),
        minutes: row.optionalInteger(3), language: String(stored: row.value(4)), digital: Day(stored: row.value(5)))
    }
  }

  func picture(_ picture: Picture, takingSmall: Bool) throws -> Bytes? {
    try database.first(
      "SELECT bytes FROM pictures WHERE template = ? AND is_small <= ? LIMIT 1", picture.template, takingSmall
    ) { $0.bytes(0) }
  }

  /// Fills `tags`, and packs the details again. Those that cannot be read go, so that they are fetched.
  func deriveFromCache() throws {
    for key in try database.integers("SELECT key FROM facts") {
      let item: Item? = try database.first("SELECT item FROM facts WHERE key = ?", key) {
        CacheCoding.item(from: $0.bytes(0))
      }
      if let item { try keep(Tags(item), at: key) }
      guard let summary = try detailSummary(at: key) else { continue }
      if let detail = try detail(at: key) {
        try write(detail, fetched: summary.fetched, at: key)
      } else {
        try database.run("DELETE FROM details WHERE key = ?", key)
      }
    }
  }

  /// Drops what no entry has used for a while. Its details, pictures, tags and episodes go with it.
  func dropUnusedFacts() throws {
    try dropUnused(from: "facts", used: "key IN (SELECT facts FROM listing WHERE facts IS NOT NULL)")
    try dropUnused(from: "guides", used: "id IN (SELECT id FROM title_ids)")
    try dropUnused(from: "orders", used: "id IN (SELECT episode_order FROM guides WHERE episode_order IS NOT NULL)")
  }

  func dropWhatTMDBNoLongerAllows() throws {
    let limit: Date = now() - Holdings.longestKept
    let oldFacts = "SELECT key FROM facts WHERE id GLOB 'tmdb:*' AND updated < ?1"
    let oldGuides = "SELECT key FROM guides WHERE source = 'tmdb' AND fetched < ?1"
    let leads: [RecordID] = try database.recordIDs(
      "SELECT lead FROM listing WHERE facts IN (\(oldFacts)) UNION SELECT lead FROM shows WHERE guide IN (\(oldGuides))",
      limit)
    try database.run("DELETE FROM facts WHERE key IN (\(oldFacts))", limit)
    try database.run("DELETE FROM guides WHERE key IN (\(oldGuides))", limit)
    // Details with a time of 0 are only due, after a change of region.
    for table in ["details", "pictures"] {
      try database.run(
        "DELETE FROM \(table) WHERE fetched BETWEEN 1 AND ? AND key IN (SELECT key FROM facts WHERE id GLOB 'tmdb:*')",
        limit)
    }
    try relist(leads)
  }

  private func dropUnused(from table: String, used: String) throws {
    try database.run("UPDATE \(table) SET unused_since = NULL WHERE unused_since IS NOT NULL AND \(used)")
    try database.run("UPDATE \(table) SET unused_since = ? WHERE unused_since IS NULL AND NOT \(used)", now())
    try database.run("DELETE FROM \(table) WHERE unused_since < ?", now() - Self.unusedLifetime)
  }

  /// Another region has other services and days, and the difference is no news.
  private func forgetStanding(at key: Int, unlessIn region: String) throws {
    guard let before = try detail(at: key)?.availability?.region, before != region else { return }
    try database.run(
      "DELETE FROM news_marks WHERE lead IN (SELECT lead FROM listing WHERE facts = ?) AND \(Self.isOfRegionSQL)", key)
  }

  private func write(_ detail: Detail, fetched: Date, at key: Int) throws {
    if let region = detail.availability?.region { try forgetStanding(at: key, unlessIn: region) }
    let episode: NextEpisode? = detail.item.kind == .tv ? detail.nextEpisode : nil
    try database.run(
      """
      INSERT OR REPLACE INTO details (key, fetched, coming, episode, minutes, language, digital, detail)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?)
      """, key, fetched, detail.comingDay?.description, episode?.label, detail.minutes, detail.language,
      detail.digitalDate?.description,
      try CacheCoding.packed(detail))
    try keep(Tags(detail), at: key)
    try database.run("DELETE FROM sequels WHERE key = ?", key)
    for sequel in detail.sequels {
      try database.run("INSERT INTO sequels VALUES (?, ?)", key, sequel.date?.description)
    }
  }
}

extension Detail {
  /// The films of its collection that come after it.
  var sequels: [Item] { Array(collection?.films.drop { $0.id != item.id }.dropFirst() ?? []) }

  fileprivate var comingDay: Day? {
    switch item.kind {
    case .movie: releaseDay
    case .tv: nextEpisode?.date
    default: nil
    }
  }

  /// The region's day, unless that is over a year before the film's own, and so was some earlier showing.
  private var releaseDay: Day? {
    guard let cinemaDate, let own = item.date else { return cinemaDate ?? item.date }
    return cinemaDate.days(until: own) > 365 ? own : cinemaDate
  }
}
