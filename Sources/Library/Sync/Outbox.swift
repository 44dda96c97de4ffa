/// Finds what another library lacks.
struct Outbox {
  private static let tablesByName: [RecordTable] = RecordTable.all.sorted { $0.name < $1.name }

  let store: Store

  private var database: Database { store.database }

  /// Whether changed records can be found without reading all. Only a library that syncs pays for those indexes.
  func hasChangeIndexes() throws -> Bool {
    try database.integer("SELECT count(*) FROM sqlite_master WHERE type = 'index' AND name GLOB '*_by_change'")
      == RecordTable.all.count
  }

  func makeChangeIndexes() throws {
    for table in RecordTable.all {
      try database.execute("CREATE INDEX IF NOT EXISTS \(table.name)_by_change ON \(table.name) (changed)")
    }
  }

  func hasChanged(after base: Checkpoint) throws -> Bool {
    try RecordTable.all.contains {
      try database.hasRow("SELECT 1 FROM \($0.name) WHERE changed > ? LIMIT 1", base.time)
    }
  }

  /// All that was written after a checkpoint, but for what arrived at the time `skipped`, which need not go back.
  func batch(after base: Checkpoint, skipping skipped: Int? = nil) throws -> Batch {
    let changed: [Int] = try titlesChanged(after: base.time, skipping: skipped)
    let deleted: [Int] = try changed.filter { try database.integer("SELECT deleted FROM titles WHERE id = ?", $0) == 1 }
    // Batches arrive in any order, and a record whose deletion was still on its way would bring its title or list back.
    let onDeletedLists: [Int] = try titles(onListsDeletedAfter: base.time, skipping: skipped)
    let whole = Set<Int>(deleted + onDeletedLists)
    let titles: [Int] = whole.union(changed).sorted()
    var header = Batch.Header(after: base.token, through: try store.latestCheckpoint().token, subjects: titles.count)
    header.deletedTitles = deleted.count
    header.deletedViewings = try database.integer(
      "SELECT count(*) FROM viewings WHERE changed > ? AND deleted", base.time)
    return try Batch(header) { add in
      for title in titles {
        let time: Int = if whole.contains(title) { Checkpoint.start.time } else { base.time }
        for table in Self.tablesByName {
          try database.forEach(RecordLine.selectSQL(from: table), [title, time, skipped ?? 0]) {
            try add($0.contents(0))
          }
        }
      }
    }
  }

  /// When the oldest record was made whose note or description may have been deleted or replaced since a checkpoint.
  func oldestRecordWithDeletedWords(after base: Checkpoint) throws -> Int? {
    let lostItsNote = "EXISTS (SELECT 1 FROM field_times WHERE id = record.id AND field GLOB '\(Opinion.notePrefix)*')"
    let conditions: [(RecordTable, String)] = [
      (Viewing.table, lostItsNote), (ListEntry.table, lostItsNote),
      (TitleList.table, "deleted AND description IS NOT NULL"),
    ]
    let oldest: [Int] = try conditions.compactMap { table, condition in
      try database.integer(
        "SELECT min(created) FROM \(table.name) AS record WHERE changed > ? AND \(condition)", base.time)
    }
    return oldest.min()
  }

  /// What was changed here after a checkpoint, for a folder, where no other library is there to say what is news.
  func tally(after base: Checkpoint, skipping skipped: Int?) throws -> SyncTally {
    var tally = SyncTally()
    let start: Int = try store.startOfEdits(after: base)
    for title in try titlesChanged(after: base.time, skipping: skipped) {
      var changes: [SyncTally.Change] = []
      for record in try records(of: title, changedAfter: base.time, skipping: skipped) {
        if let kind = SyncTally.Kind(of: record, since: start) { changes.append(.init(record, kind)) }
      }
      try tally.count(changes, in: store)
    }
    return tally
  }

  private func titles(onListsDeletedAfter time: Int, skipping skipped: Int?) throws -> [Int] {
    let lists: [Int] = try database.integers(
      "SELECT id FROM lists WHERE changed > ? AND changed != ? AND deleted", time, skipped ?? 0)
    return try lists.flatMap { try database.integers("SELECT title FROM list_entries WHERE list = ?", $0) }
  }

  private func titlesChanged(after time: Int, skipping skipped: Int?) throws -> [Int] {
    // As two spans, since a whole library may have arrived at the time between them.
    var bounds: [Int] = [time, .max]
    if let skipped, skipped > time { bounds.insert(skipped, at: 1) }
    var titles: Set<Int> = []
    for table in RecordTable.all {
      for (low, high) in zip(bounds, bounds.dropFirst()) {
        let sql: String = "SELECT \(table.titleColumn) FROM \(table.name) WHERE changed > ? AND changed < ?"
        try database.forEach(sql, [low, high]) { titles.insert($0.integer(0)) }
      }
    }
    return titles.sorted()
  }

  private func records(of title: Int, changedAfter time: Int, skipping skipped: Int?) throws -> [TimedRecord] {
    try Self.tablesByName.flatMap { table in
      let condition: String = "\(table.titleColumn) = ? AND +changed > ? AND +changed != ? ORDER BY id"
      return try store.timedRecords(in: table, where: condition, [title, time, skipped ?? 0])
    }
  }
}
