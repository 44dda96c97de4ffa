extension ImportReport {
  /// Counts what the library holds now of the titles that were written, and what the import's changes added.
  mutating func count(_ writers: [RowWriter], changes: [Int], in store: Store) throws {
    var leads: [RecordID: RecordID] = [:]
    try store.database.forEach("SELECT title, lead FROM title_ids WHERE title != lead") {
      leads[$0.recordID(0)] = $0.recordID(1)
    }
    let newTitles = Set<RecordID>(writers.flatMap(\.newTitles).map(\.id))
    let entries = Set<RecordID>((newTitles + writers.flatMap(\.knownTitles)).map { leads[$0] ?? $0 })
    let joined: Set<RecordID> = entries.intersection(leads.values)
    var changed: Set<RecordID> = []
    var added: Set<ViewingKey> = []
    for change in changes {
      let sql: String =
        "SELECT title, id, field = '\(FieldEdit.deletedColumn)' AND value FROM inverses WHERE change = ?"
      try store.database.forEach(sql, [change]) { row in
        let title: RecordID = row.recordID(0)
        let lead: RecordID = leads[title] ?? title
        if !newTitles.contains(lead) { changed.insert(lead) }
        if joined.contains(lead) && row.flag(2) { added.insert(ViewingKey(title: title, id: row.recordID(1))) }
      }
    }
    var toName: [RecordID] = []
    try store.database.forEach("SELECT lead, doubt FROM listing ORDER BY created") { row in
      let lead: RecordID = row.recordID(0)
      guard entries.contains(lead) else { return }
      if newTitles.contains(lead) { titles += 1 }
      let doubt = Doubt(stored: row.value(1))
      if doubt != nil && doubt != .notAsked { toName.append(lead) }
      switch doubt?.isUnmatched {
      case true: unmatched += 1
      case false: guessed += 1
      case nil where newTitles.contains(lead): new += 1
      case nil where changed.contains(lead): updated += 1
      case nil: unchanged += 1
      }
    }
    doubtful = try toName.compactMap(store.doubtful)
    try countRecords(addedBy: changes, in: store)
    for lead in joined { try discountTwins(inEntryLedBy: lead, added: added, in: store) }
  }

  /// A title that joins another brings all its records, but what the other had already is no gain.
  private mutating func discountTwins(inEntryLedBy lead: RecordID, added: Set<ViewingKey>, in store: Store) throws {
    guard let entry = try store.entry(holding: lead) else { return }
    var before = entry
    before.viewings.removeAll { $0.isOfWholeTitle && added.contains($0.key) }
    before.ratings.removeAll { $0.isOfWholeTitle && added.contains(ViewingKey(title: $0.header.title, id: $0.id)) }
    let gain: Int = max(0, entry.distinctViewings.count - before.distinctViewings.count)
    viewings = max(0, viewings - (entry.viewings.count - before.viewings.count) + gain)
    if before.rating != nil { ratings = max(0, ratings - (entry.ratings.count - before.ratings.count)) }
  }

  /// The inverse of adding a record deletes it, and that of deleting one brings it back.
  private mutating func countRecords(addedBy changes: [Int], in store: Store) throws {
    let keys: String = changes.map(String.init).joined(separator: ", ")
    let marks = "inverses WHERE change IN (\(keys)) AND field = '\(FieldEdit.deletedColumn)'"
    func gain(in table: RecordTable) throws -> Int {
      let sql = "SELECT sum(iif(value, 1, -1)) FROM \(marks) AND record_table = ?"
      return max(0, try store.database.integer(sql, table.name) ?? 0)
    }
    viewings = try gain(in: Viewing.table)
    ratings = try gain(in: Rating.table)
    let touched = """
      SELECT id FROM \(marks) AND record_table = '\(TitleList.table.name)'
      UNION SELECT list FROM list_entries
        WHERE (title, id) IN (SELECT title, id FROM \(marks) AND value AND record_table = '\(ListEntry.table.name)')
      """
    lists =
      try store.database.integer("SELECT count(*) FROM (\(touched)) WHERE id != ?", TitleList.watchlist.number) ?? 0
  }
}

extension Store {
  fileprivate func doubtful(ledBy lead: RecordID) throws -> ImportReport.Doubtful? {
    guard let listed = try listedEntry(ledBy: lead), let doubt = listed.marks.doubt,
      let entry = try entry(holding: lead)
    else { return nil }
    let written: Title = entry.titlesInDoubt.first ?? entry.lead
    return ImportReport.Doubtful(item: listed.item, name: written.name, year: written.year, doubt: doubt)
  }
}
