import Catalog
import Platform

/// What is news on this machine. It is no record, so it is not synced, undone or exported.
extension Store {
  /// A row with this id says that news has been printed here before.
  private static let firstTelling: String = "first telling"

  /// The rows of `news_marks` that hold only in one region.
  static let isOfRegionSQL: String = "(matter GLOB 'services *' OR matter GLOB 'release *')"
  static let toWatchSQL: String =
    "progress IN (\(Entry.WatchState.toWatch.rawValue), \(Entry.WatchState.toWatchAgain.rawValue))"

  /// What is recent and still to be watched, the latest first. A title that has been matched to another loses its news.
  func currentNews(onlyUntold: Bool = false) throws -> [News] {
    let sql = """
      SELECT id, lead, sequel, words, brief, season, episode FROM news JOIN listing USING (lead)
      WHERE found > ?1 AND news.facts IS listing.facts AND NOT (?2 AND is_told) AND CASE
        WHEN sequel NOT NULL THEN 1
        WHEN kind = 'tv' THEN lead IN (
          SELECT lead FROM shows WHERE next_place NOT NULL AND state NOT IN ('paused', 'dropped'))
        ELSE \(Self.toWatchSQL) END
      ORDER BY found DESC, news.rowid DESC
      """
    return try database.all(sql, now() - News.lifetime, onlyUntold) { row -> News? in
      var item: Item? = CacheCoding.item(from: row.bytes(2))
      let lead: RecordID? = try item.map(lead(recognising:)) ?? row.recordID(1)
      let listed: ListedEntry? = try lead.flatMap(listedEntry(ledBy:))
      if item != nil && listed?.marks.isWatched == true { return nil }
      if let season = row.optionalInteger(5), let next = listed?.marks.show?.next,
        (next.season, next.number ?? 0) > (season, row.optionalInteger(6) ?? .max)
      {
        return nil
      }
      item = listed?.item ?? item
      return item.map { News(id: row.text(0), item: $0, words: row.text(3), brief: row.text(4), marks: listed?.marks) }
    }.compactMap(\.self)
  }

  func keep(_ news: News, ofEntryLedBy lead: RecordID, isSequel: Bool) throws {
    try database.run(
      """
      INSERT OR IGNORE INTO news (id, lead, sequel, words, brief, found, is_told, season, episode, facts)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0, ?7, ?8, (SELECT facts FROM listing WHERE lead = ?2))
      """, news.id, lead.number, isSequel ? try CacheCoding.json(news.item) : nil, news.words, news.brief, now(),
      news.lastEpisode?.season, news.lastEpisode?.number)
  }

  /// Gives each piece once, the oldest first. The first time, all that has gathered counts as told.
  func takeUntoldNews() throws -> [News] {
    let isFirst = try !database.hasRow("SELECT 1 FROM news WHERE id = ?", Self.firstTelling)
    let untold: [News] = if isFirst { [] } else { try currentNews(onlyUntold: true) }
    try database.run(
      "INSERT OR IGNORE INTO news (id, lead, words, brief, found, is_told) VALUES (?, 0, '', '', 0, 1)",
      Self.firstTelling)
    try database.run("UPDATE news SET is_told = 1 WHERE NOT is_told")
    try database.run("DELETE FROM news WHERE found BETWEEN 1 AND ?", now() - 4 * News.lifetime)
    return untold.reversed()
  }
}
