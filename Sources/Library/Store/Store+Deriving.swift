import Catalog
import Platform

/// Keeps `listing` and `title_ids` in step with the records. Both can be made again from nothing.
extension Store {
  /// Works out the entries of these titles afresh, and those of any titles linked to them.
  func relist(_ titles: [RecordID]) throws {
    var done: Set<RecordID> = []
    // One title at a time, since sorting titles into entries compares each with every other.
    for id in titles where !done.contains(id) {
      let entries: [Entry] = try entries(around: [id])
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

  /// Fills the derived tables, which must be empty, from the records and the cache.
  func deriveEverything() throws {
    try deriveFromCache()
    let ids: [RecordID] = try database.all("SELECT id FROM titles WHERE NOT deleted ORDER BY created") {
      RecordID($0.integer(0))
    }
    for id in ids { try relist([id]) }
  }

  private func removeRow(ledBy title: RecordID) throws {
    try database.run("DELETE FROM listing WHERE lead = ?", title.number)
  }

  private func list(_ entry: Entry) throws {
    for title in entry.titles {
      for id in title.usableIDs + title.guess {
        // A guess that does not hold still links its title to others, but leads to no entry.
        let lead: Int? = entry.ids.contains(id) ? entry.lead.id.number : nil
        try database.run("INSERT OR REPLACE INTO title_ids VALUES (?, ?, ?)", id.key, title.id.number, lead)
      }
    }
    for title in entry.otherTitles { try removeRow(ledBy: title.id) }
    try writeRow(for: entry, facts: facts(withAnyOf: entry.ids))
  }

  /// A new row is due for refreshing at once, the unwatched first. So is one that now needs other facts or pictures.
  private func writeRow(for entry: Entry, facts: KeptFacts?) throws {
    let item: Item = ListedEntry.item(
      ids: entry.ids, name: entry.lead.name, year: entry.lead.year, lead: entry.lead.id, facts: facts?.item)
    let summary: DetailSummary? = try facts.flatMap { try detailSummary(at: $0.key) }
    let otherNames: [String] = [item.originalName, item.kind.isTitle ? nil : item.byline].compactMap(\.self)
    let release: Day? = item.kind == .movie ? item.date : nil
    let progress: Entry.Progress = entry.progress
    let rating: Int? = entry.rating
    let values: [(any SQLValue)?] = [
      entry.lead.id.number, entry.lead.header.created, entry.ids.stored, item.kind.rawValue, item.name,
      item.name.folded, otherNames.joined(separator: " ").folded, item.year, entry.added, progress.rawValue,
      entry.watchedOn?.description, rating, rating.map(Double.init) ?? item.rating,
      (summary?.coming ?? release)?.description, summary?.minutes, summary?.language, item.standing.rawValue,
      facts?.key, progress == .watched, summary == nil,
    ]
    try database.changeRows(
      """
      INSERT INTO listing (lead, created, ids, kind, name, sort_name, other_names, year, added, progress, watched_on,
        rating, score, coming, minutes, language, standing, facts, due, is_lacking)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20)
      ON CONFLICT (lead) DO UPDATE SET ids = ?3, kind = ?4, name = ?5, sort_name = ?6, other_names = ?7, year = ?8,
        added = ?9, progress = ?10, watched_on = ?11, rating = ?12, score = ?13, coming = ?14, minutes = ?15,
        language = ?16, standing = ?17, facts = ?18, due = iif(facts IS ?18 AND progress = ?10, due, ?19)
      """, values)
  }
}
