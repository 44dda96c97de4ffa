import Catalog
import Platform

/// The titles that a command's answer depends on.
package enum RefreshScope: Sendable {
  case item(ItemID)
  /// The shows that have been started, and are neither paused nor dropped.
  case upNext
  /// The shows that are not dropped, and the films that may still have a release to come.
  case calendar
  case list(String)
  /// Those that a filter can't judge.
  case unknown(to: FilterTerms)
  /// The rated titles that For You goes by.
  case opinions
}

struct DueEntry: Sendable {
  let lead: RecordID
  let kind: Kind
  let standing: Item.Standing
  /// It is a show in progress whose episodes are not known.
  let awaitsEpisodes: Bool
}

/// The store's side of refreshing: what is due, and what came of trying.
extension Store {
  enum Attempt {
    case done
    /// Tried again after an hour, then ever more rarely, down to once a month.
    case failed
    /// Not the item's fault. It goes to the back of the queue.
    case putOff
    /// It may be the item's fault or the server's. It counts as put off the first few times, and is then tried every
    /// six hours.
    case doubtful
    /// A server that it needs is known to be down, so it was not asked. It keeps its place.
    case waiting
  }

  /// The longest overdue first.
  func dueEntries() throws -> [DueEntry] { try dueEntries(where: "?2 IS NULL", nil) }

  func dueEntry(withID id: ItemID) throws -> DueEntry? {
    try dueEntries(where: "lead = ?2", lead(withID: TitleID(id))?.number).first
  }

  /// Those that are due for more than their pictures.
  func entriesWithOldFacts(in scope: RefreshScope) throws -> [DueEntry] {
    let due: [DueEntry]
    switch scope {
    case .item(let id): due = try dueEntry(withID: id).map { [$0] } ?? []
    case .upNext:
      let started = "SELECT lead FROM shows WHERE state IN ('watching', 'caught up', 'finished')"
      due = try dueEntries(where: "kind = ?2 AND lead IN (\(started))", Kind.tv.rawValue)
    case .calendar:
      let followed = "SELECT lead FROM shows WHERE state != 'dropped'"
      let isRecent = "kind = 'movie' AND coalesce(year, ?2) >= ?2"
      due = try dueEntries(where: "(lead IN (\(followed)) OR \(isRecent))", today.year - 1)
    case .list(let name):
      due = try dueEntries(where: "lead IN (SELECT lead FROM members WHERE list = ?2)", list(goingBy: name)?.id.number)
    case .opinions:
      let rated: String = Self.latestOpinionsSQL(where: "?2 IS NULL")
      due = try dueEntries(where: "lead IN (SELECT lead FROM (\(rated)))", nil)
    case .unknown(let terms):
      let unknown = Set<Int>(try leads(for: terms) { $0 == .unknown })
      due = try dueEntries().filter { unknown.contains($0.lead.number) }
    }
    return try due.filter { try holdings(of: $0.lead)?.factsExpiry ?? .distantFuture <= now() }
  }

  private func dueEntries(where condition: String, _ value: (any SQLValue)?) throws -> [DueEntry] {
    // The shows in progress come first, the latest first, since Up Next waits for their episodes.
    let sql = """
      SELECT lead, kind, standing,
        (SELECT state = 'watching' AND guide ISNULL FROM shows WHERE shows.lead = listing.lead)
      FROM listing WHERE due <= ?1 AND \(condition)
      ORDER BY (SELECT coalesce(active_on, '') FROM shows WHERE shows.lead = listing.lead AND state = 'watching') DESC,
        due, created
      """
    return try database.all(sql, now(), value) { row in
      DueEntry(
        lead: row.recordID(0), kind: Kind(rawValue: row.text(1)) ?? .movie,
        standing: Item.Standing(rawValue: row.integer(2)) ?? .placeholder, awaitsEpisodes: row.flag(3))
    }
  }

  /// When an entry next needs refreshing, or an episode airs.
  func nextDue() throws -> Date? {
    let moments: [Int?] = try [
      database.integer("SELECT min(due) FROM listing"), database.integer("SELECT min(stale_at) FROM shows"),
    ]
    return moments.compactMap(\.self).min().map { Date(timeIntervalSince1970: Double($0)) }
  }

  /// Nil if the title is deleted. It need not be the lead, since matching may have joined it to an older one.
  func holdings(of title: RecordID) throws -> Holdings? {
    let listed: ListedEntry? =
      try listedEntry(ledBy: title) ?? entry(holding: title).flatMap { try listedEntry(ledBy: $0.lead.id) }
    guard let listed else { return nil }
    var pictures: [String: Holdings.KeptPicture] = [:]
    try database.forEach("SELECT template, fetched, is_small FROM pictures WHERE key = ?", [listed.factsKey]) {
      pictures[$0.text(0)] = Holdings.KeptPicture(fetched: $0.date(1), isSmall: $0.flag(2))
    }
    var episodesChecked: Date?
    if listed.item.kind == .tv {
      let guides: [KeptGuide] = try keptGuides(withAnyOf: listed.ids)
      let order: String? = try self.title(listed.lead)?.episodeOrder
      // An order that was chosen on another machine makes the episodes due here.
      episodesChecked = guides.map { order != nil && $0.lacks(order: order) ? .distantPast : $0.checked }.max()
    }
    let isLiked = listed.marks.rating ?? 0 >= RatingScale.leastLiked
    let sequelToCome = "SELECT 1 FROM sequels WHERE key = ? AND coalesce(day > ?, 1)"
    return Holdings(
      lead: listed.lead, item: listed.item, marks: listed.marks, factsKey: listed.factsKey,
      detail: try listed.factsKey.flatMap(detailSummary(at:)), pictures: pictures,
      episodesChecked: episodesChecked,
      awaitsSequel: try isLiked && database.hasRow(sequelToCome, listed.factsKey, today.description))
  }

  /// Does nothing if the entry has moved on to another picture.
  func keep(_ file: Bytes, as picture: Picture, isSmall: Bool, for title: RecordID) throws {
    guard let holdings = try holdings(of: title), let key = holdings.factsKey, holdings.wantedPictures.contains(picture)
    else { return }
    try database.run(
      "INSERT OR REPLACE INTO pictures (key, template, fetched, bytes, is_small) VALUES (?, ?, ?, ?, ?)", key,
      picture.template, now(), file, isSmall)
  }

  /// Drops the pictures that the entry no longer wants, and the details and pictures that cannot be read.
  func dropUnfit(of title: RecordID, isPicture: (Bytes) -> Bool) throws {
    guard let holdings = try holdings(of: title), let key = holdings.factsKey else { return }
    for template in holdings.pictures.keys {
      let wanted: Picture? = holdings.wantedPictures.first { $0.template == template }
      if let wanted, let file = try picture(wanted, takingSmall: true), isPicture(file) { continue }
      try database.run("DELETE FROM pictures WHERE key = ? AND template = ?", key, template)
    }
    if try detail(at: key) == nil { try database.run("DELETE FROM details WHERE key = ?", key) }
  }

  func record(_ attempt: Attempt, for title: RecordID) throws {
    guard let holdings = try holdings(of: title) else { return }
    let lead: Int = holdings.lead.number
    switch attempt {
    case .done where holdings.expiry > now():
      try database.run(
        "UPDATE listing SET due = ?, failures = 0, is_lacking = 0 WHERE lead = ?", holdings.expiry + 1, lead)
    case .doubtful where try database.integer("SELECT failures FROM listing WHERE lead = ?", lead) ?? 0 < 8:
      try database.run("UPDATE listing SET failures = failures + 1 WHERE lead = ?", lead)
      try record(.putOff, for: title)
    case .doubtful:
      try database.run("UPDATE listing SET due = ?, is_lacking = 0 WHERE lead = ?", now() + 6 * 3600, lead)
    case .done, .failed:
      try database.run(
        """
        UPDATE listing SET due = ? + min(3600 << (2 * min(failures, 5)), 2592000), failures = failures + 1,
          is_lacking = 0
        WHERE lead = ?
        """, now(), lead)
    case .putOff:
      try database.run("UPDATE listing SET due = ?, is_lacking = ? WHERE lead = ?", now(), holdings.isLacking, lead)
    case .waiting:
      try database.run("UPDATE listing SET is_lacking = ? WHERE lead = ?", holdings.isLacking, lead)
    }
  }
}
