/// Store 2 did not keep where a viewing came from, or which days it had been on. Its history shows much of that.
extension Migration3 {
  /// It runs after the last migration, since it reads whole records and must know which machine this is.
  static func traceViewings(in store: Store) throws {
    let hand = ViewingSource(hand: store.witness)
    // A backup has no history.
    if try store.database.tableNames.contains("changes") {
      try nameSourcesInHistory(in: store.database, hand: hand)
      try rememberFormerDays(in: store.database)
    }
    // A record that came by a sync was written here later than it was created.
    let writtenHere: String = Viewing.table.selectSQL + " AND source IS NULL AND changed = created"
    var logged: [RecordAddress] = []
    try store.database.forEach(writtenHere) { row in
      let viewing = Viewing(row)
      if !viewing.hasIDOfOlderImport { logged.append(viewing.address) }
    }
    for address in logged {
      try store.database.run(
        "UPDATE viewings SET source = ? WHERE title = ? AND id = ?", hand.text, address.title.number, address.id.number)
    }
  }

  private static func nameSourcesInHistory(in database: Database, hand: ViewingSource) throws {
    let own: String = "SELECT key, summary FROM changes WHERE author = 'you' AND NOT undone ORDER BY key"
    // The inverse of adding a record deletes it.
    let naming: String = """
      UPDATE viewings SET source = ?2 WHERE source IS NULL AND (title, id) IN (
        SELECT title, id FROM inverses WHERE change = ?1 AND record_table = 'viewings' AND field = 'deleted' AND value)
      """
    for (change, summary) in try database.all(own, read: { ($0.integer(0), $0.text(1)) }) {
      var source: ViewingSource? = hand
      if summary.hasPrefix("Imported "), let from = summary.firstRange(of: " from ") {
        source = ViewingSource(fileName: String(summary[from.upperBound...]))
      }
      if let source { try database.run(naming, change, source.text) }
    }
  }

  private static func rememberFormerDays(in database: Database) throws {
    let moves: String = """
      SELECT title, id, value FROM inverses WHERE record_table = 'viewings' AND field = 'day' AND value IS NOT NULL
      """
    let adding: String = """
      UPDATE viewings SET former_days = coalesce(former_days || ' ', '') || ?3
      WHERE title = ?1 AND id = ?2 AND day IS NOT ?3 AND NOT instr(coalesce(former_days, ''), ?3)
      """
    for (title, id, day) in try database.all(moves, read: { ($0.integer(0), $0.integer(1), $0.text(2)) }) {
      try database.run(adding, title, id, day)
    }
  }
}
