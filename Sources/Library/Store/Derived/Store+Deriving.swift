import Catalog
import Platform

/// Keeps the derived tables in step with the records. All can be made again from nothing.
extension Store {
  /// Works out the entries of these titles afresh, and those of any titles linked to them.
  func relist(_ titles: [RecordID]) throws {
    var done: Set<RecordID> = []
    // One title at a time, since sorting titles into entries compares each with every other.
    for id in titles where !done.contains(id) {
      let entries: [Entry] = try entries(around: id)
      if entries.isEmpty { try removeRow(ledBy: id) }
      for entry in entries {
        try list(entry)
        for title in entry.titles { done.insert(title.id) }
      }
      done.insert(id)
    }
  }

  func relist(titlesWith ids: [TitleID]) throws { try relist(ids.flatMap(titles(with:))) }

  /// Forgets a title's ids before they change. Returns the titles that shared one, which must be listed again.
  func unlist(_ id: RecordID) throws -> [RecordID] {
    guard let title = try title(id) else { return [] }
    var linked: [RecordID] = []
    for held in title.usableIDs + title.guess {
      try database.run("DELETE FROM title_ids WHERE id = ? AND title = ?", held.key, id.number)
      linked += try titles(with: held)
    }
    return linked
  }

  /// For writing so many titles. Sorting many new rows into an index at once is several times quicker than adding them
  /// one by one.
  func expecting(titles: Int, _ body: () throws -> Void) throws {
    guard try titles > 1000 && titles > count() else { return try body() }
    let indexes: [(name: String, sql: String)] = try database.all(
      """
      SELECT name, sql FROM sqlite_master
      WHERE type = 'index' AND tbl_name = 'listing' AND sql IS NOT NULL AND name != 'listing_by_name'
      """
    ) { ($0.text(0), $0.text(1)) }
    for index in indexes { try database.execute("DROP INDEX " + Database.quoted(name: index.name)) }
    try body()
    for index in indexes { try database.run(index.sql) }
  }

  /// Fills the derived tables, which must be empty, from the records and the cache.
  func deriveEverything() throws {
    try deriveFromCache()
    let ids: [RecordID] = try database.recordIDs("SELECT id FROM titles WHERE NOT deleted ORDER BY created")
    for id in ids { try relist([id]) }
  }

  private func removeRow(ledBy title: RecordID) throws {
    for table in ["listing", "shows", "diary", "members"] {
      try database.run("DELETE FROM \(table) WHERE lead = ?", title.number)
    }
  }

  /// `isNew` says that no table has a row of it yet.
  func list(_ entry: Entry, isNew: Bool = false) throws {
    for title in entry.titles {
      for id in title.usableIDs + title.guess {
        // A guess that does not hold still links its title to others, but leads to no entry.
        let lead: RecordID? = entry.ids.contains(id) ? entry.lead.id : nil
        try database.changeRows(
          "INSERT OR REPLACE INTO title_ids VALUES (?, ?, ?)", [id.key.stored, title.id.stored, lead.stored])
      }
    }
    for title in entry.otherTitles { try removeRow(ledBy: title.id) }
    let facts: KeptFacts? = try facts(withAnyOf: entry.ids)
    let item = ListedEntry.item(ids: entry.ids, lead: entry.lead, facts: facts?.item)
    let kept: KeptGuide? = if item.kind == .tv { try arrangedGuide(of: entry) } else { nil }
    let guide: EpisodeGuide? = try kept.map { try self.guide($0) }
    let told: ToldViewings = entry.told(by: guide)
    var show: ShowProgress?
    if item.kind == .tv {
      let progress = ShowProgress(entry, told: told, guide: guide, now: now())
      try listShow(entry, progress, guideKey: kept?.key)
      show = progress
    } else if !isNew {
      // A match can turn what was taken for a show into a film.
      try database.run("DELETE FROM shows WHERE lead = ?", entry.lead.id.number)
    }
    let summary: DetailSummary? = try facts.flatMap { try detailSummary(at: $0.key) }
    let state: Entry.WatchState = entry.watchState(given: show?.summary)
    try writeRow(for: entry, told, as: item, factsKey: facts?.key, summary: summary, state: state)
    if let kept, kept.lacks(order: entry.episodeOrder) {
      try database.run("UPDATE listing SET due = 0 WHERE lead = ? AND failures = 0", entry.lead.id.number)
    }
    let rows: [DiaryRow: DiaryTally] = DiaryRow.rows(
      of: told, ledBy: entry.lead.id, as: item.kind, minutes: summary?.minutes)
    try listViewings(rows, ofEntryLedBy: entry.lead.id, isNew: isNew)
    try listMemberships(of: entry, isNew: isNew)
  }

  /// A new row is due for refreshing at once, the unwatched first. So is one that now needs other facts or pictures.
  private func writeRow(
    for entry: Entry, _ told: ToldViewings, as item: Item, factsKey: Int?, summary: DetailSummary?,
    state: Entry.WatchState
  ) throws {
    let release: Day? = item.kind == .movie ? item.date : nil
    let rating: Int? = entry.rating
    // In thousandths.
    let score: Int? = rating.map { $0 * 1000 } ?? item.ratingInThousandths
    // Both of these times are long past, so the row is due at once, but a watched title waits behind the others.
    let due: Int = if state == .watched { 1 } else { 0 }
    let episodeViewings: Int = told.all.count { $0.episode != nil }
    let unplaced: Int = told.unplacedCount
    let row: KeyValuePairs<String, StoredValue> = [
      "lead": entry.lead.id.stored,
      "facts": factsKey.stored,
      "progress": state.rawValue.stored,
      "due": due.stored,
      "created": entry.lead.header.created.stored,
      "is_lacking": (summary == nil).stored,
      "ids": entry.ids.stored,
      "kind": item.kind.rawValue.stored,
      "sort_name": item.name.folded.stored,
      "other_names": item.otherNames.stored,
      "year": item.year.stored,
      "added": entry.added.stored,
      "watched_on": (told.all.last?.shown.day).stored,
      "rating": rating.stored,
      "score": score.stored,
      "coming": (summary?.coming ?? release).stored,
      "minutes": (summary?.minutes).stored,
      "language": (summary?.language).stored,
      "standing": item.standing.rawValue.stored,
      "digital": (summary?.digital).stored,
      "viewings": (told.all.count - episodeViewings).stored,
      "episode_viewings": episodeViewings.stored,
      "unplaced": unplaced.stored,
      "is_on_lists": (!entry.namedListEntries.isEmpty).stored,
      "doubt": entry.doubt(given: item, unplaced: unplaced).stored,
      "average": item.ratingInThousandths.stored,
    ]
    let sql: ListingSQL = listingSQL ?? ListingSQL(columns: row.map(\.key))
    listingSQL = sql
    let values: [StoredValue] = row.map(\.value)
    if try database.changeRows(sql.insert, values) == 0 { try database.changeRows(sql.update, values) }
  }
}

/// Two statements, because for an upsert SQLite first copies every page that it touches, in case it has to undo half.
struct ListingSQL {
  let insert: String
  let update: String

  init(columns: [String]) {
    func value(_ column: String) -> String { "?\(columns.prefix { $0 != column }.count + 1)" }
    let values: String = columns.map(value).joined(separator: ", ")
    insert = "INSERT INTO listing (\(columns.joined(separator: ", "))) VALUES (\(values)) ON CONFLICT DO NOTHING"
    let changing: [String] = columns.filter { !["lead", "due", "created", "is_lacking"].contains($0) }
    update = """
      UPDATE listing SET \(changing.map { "\($0) = \(value($0))" }.joined(separator: ", ")),
        due = iif(facts IS \(value("facts")) AND progress = \(value("progress")), due, \(value("due")))
      WHERE lead = \(value("lead"))
      """
  }
}
