/// Finds what another library lacks.
extension Store {
  private static let tablesByName: [RecordTable] = RecordTable.all.sorted { $0.name < $1.name }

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
    let titles: [Int] = try titlesChanged(after: base.time, skipping: skipped)
    var header = Batch.Header(after: base.token, through: try latestCheckpoint().token, subjects: titles.count)
    for title in titles where try database.integer("SELECT deleted FROM titles WHERE id = ?", title) == 1 {
      header.deletedTitles += 1
    }
    return try Batch(header) { add in
      for title in titles {
        for record in try records(of: title, changedAfter: base.time, skipping: skipped) { try add(record) }
      }
    }
  }

  /// What was changed here after a checkpoint, for a folder, where no other library is there to say what is news.
  func tally(after base: Checkpoint, skipping skipped: Int?) throws -> SyncTally {
    var tally = SyncTally()
    for title in try titlesChanged(after: base.time, skipping: skipped) {
      var changes: [SyncTally.Change] = []
      for record in try records(of: title, changedAfter: base.time, skipping: skipped) {
        if let kind = SyncTally.Kind(of: record, since: base.time) { changes.append(.init(record, kind)) }
      }
      try tally.count(changes, in: self)
    }
    return tally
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
      return try timedRecords(in: table, where: condition, [title, time, skipped ?? 0])
    }
  }
}
