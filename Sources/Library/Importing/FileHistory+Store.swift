import Catalog

extension FileHistory {
  /// It must be made before any row is written.
  convenience init(of batch: ImportBatch, in store: Store) throws {
    let sql: String = """
      SELECT witness, source, iif(witness IS NULL, created >> \(EarlierImport.momentShift), NULL), count(*), max(day)
      FROM viewings
      WHERE NOT deleted AND day IS NOT NULL AND NOT is_day_estimated
        AND (witness IS NULL AND coalesce(source, '') NOT GLOB 'hand *' OR origin_id GLOB '[@~]*')
      GROUP BY 1, 2, 3
      """
    var extents: [EarlierImport: Extent] = [:]
    if batch.rows.contains(where: { $0.scope != .entry && $0.isWatched }) {
      try store.database.forEach(sql) { row in
        let earlier = EarlierImport(
          witness: String(stored: row.value(0)), source: ViewingSource(stored: row.value(1)),
          moment: row.optionalInteger(2))
        extents[earlier] = Extent(count: row.integer(3), latestDay: Day(stored: row.value(4)))
      }
    }
    self.init(of: ViewingSource(fileName: batch.source), after: extents)
  }

  /// Files what a renamed copy has added with the rest of its viewings. By themselves, those few could not be
  /// recognised in the next copy.
  func fileNewViewingsWithTheRest(in store: Store) throws {
    guard let (earlier, count) = renamed else { return }
    let sql: String = Viewing.table.selectSQL + " AND witness = ? AND source = ? LIMIT ?"
    let added: [Viewing] = try store.database.all(sql, earlier.witness, source?.text, count, read: Viewing.init)
    guard added.count < count else { return }
    try store.learn(added.flatMap { viewing in viewing.edits { $0.source = earlier.source } })
  }
}
