import Catalog
import Platform

/// What is news on this machine. It is no record, so it is not synced, undone or exported.
extension Store {
  /// A row with this id says that news has been printed here before.
  private static let firstTelling: String = "first telling"

  /// The rows of `news` that are recent, given as `?1`, and of something that is still to be watched.
  static let currentNewsSQL: String = """
    news JOIN listing USING (lead) WHERE found > ?1 AND CASE
      WHEN sequel NOT NULL THEN 1
      WHEN kind = 'tv' THEN lead IN (SELECT lead FROM shows WHERE next_place NOT NULL AND state != 'dropped')
      ELSE \(toWatchSQL) END
    """
  static let toWatchSQL: String =
    "progress IN (\(Entry.WatchState.toWatch.rawValue), \(Entry.WatchState.toWatchAgain.rawValue))"

  /// The latest first.
  func currentNews(onlyUntold: Bool = false) throws -> [News] {
    let sql = """
      SELECT id, lead, sequel, words, brief FROM \(Self.currentNewsSQL) AND NOT (?2 AND is_told)
      ORDER BY found DESC, news.rowid DESC
      """
    return try database.all(sql, now() - News.lifetime, onlyUntold) { row -> News? in
      var item: Item? = CacheCoding.item(from: row.bytes(2))
      let lead: RecordID? = try item.map(lead(recognising:)) ?? row.recordID(1)
      let listed: ListedEntry? = try lead.flatMap(listedEntry(ledBy:))
      if item != nil && listed?.marks.isWatched == true { return nil }
      item = listed?.item ?? item
      return item.map { News(id: row.text(0), item: $0, words: row.text(3), brief: row.text(4), marks: listed?.marks) }
    }.compactMap(\.self)
  }

  func keep(_ news: News, ofEntryLedBy lead: RecordID, isSequel: Bool) throws {
    try database.run(
      "INSERT OR IGNORE INTO news VALUES (?, ?, ?, ?, ?, ?, 0)", news.id, lead.number,
      isSequel ? try CacheCoding.json(news.item) : nil, news.words, news.brief, now())
  }

  /// Gives each piece once, the oldest first. The first time, all that has gathered counts as told.
  func takeUntoldNews() throws -> [News] {
    let isFirst = try !database.hasRow("SELECT 1 FROM news WHERE id = ?", Self.firstTelling)
    let untold: [News] = if isFirst { [] } else { try currentNews(onlyUntold: true) }
    try database.run("INSERT OR IGNORE INTO news VALUES (?, 0, NULL, '', '', 0, 1)", Self.firstTelling)
    try database.run("UPDATE news SET is_told = 1 WHERE NOT is_told")
    try database.run("DELETE FROM news WHERE found BETWEEN 1 AND ?", now() - 4 * News.lifetime)
    return untold.reversed()
  }
}
