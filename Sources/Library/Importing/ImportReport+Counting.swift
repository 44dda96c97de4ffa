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
    // By lead, for the entries that may have had something before.
    var added: [RecordID: Set<ViewingKey>] = [:]
    for change in changes {
      let sql: String =
        "SELECT title, id, field = '\(FieldEdit.deletedColumn)' AND value FROM inverses WHERE change = ?"
      try store.database.forEach(sql, [change]) { row in
        let title: RecordID = row.recordID(0)
        let lead: RecordID = leads[title] ?? title
        guard !newTitles.contains(lead) || joined.contains(lead) else { return }
        changed.insert(lead)
        if row.flag(2) { added[lead, default: []].insert(ViewingKey(title: title, id: row.recordID(1))) }
      }
    }
    var toName: [RecordID] = []
    var withUnplaced: [(lead: RecordID, count: Int)] = []
    let sql = "SELECT lead, doubt, viewings + episode_viewings, unplaced FROM listing ORDER BY created"
    try store.database.forEach(sql) { row in
      let lead: RecordID = row.recordID(0)
      guard entries.contains(lead) else { return }
      if newTitles.contains(lead) { titles += 1 }
      if newTitles.contains(lead) && added[lead] == nil { viewings += row.integer(2) }
      var doubt = Doubt(stored: row.value(1))
      if doubt != nil && row.integer(3) > 0 { withUnplaced.append((lead, row.integer(3))) }
      if doubt == .unplaced { doubt = nil }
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
    showsWithUnplaced = try withUnplaced.compactMap { lead, count in
      try store.listedEntry(ledBy: lead).map { Unplaced(item: $0.item, count: count) }
    }
    unplaced = withUnplaced.reduce(0) { $0 + $1.count }
    corrected = writers.reduce(0) { $0 + $1.remarks.correctedCount }
    deleted = writers.reduce(0) { $0 + $1.remarks.deletedCount }
    try countRatingsAndLists(addedBy: changes, in: store)
    for (lead, keys) in added { try countGains(ofEntryLedBy: lead, added: keys, in: store) }
  }

  /// What the entry had already from another witness is no gain.
  private mutating func countGains(ofEntryLedBy lead: RecordID, added: Set<ViewingKey>, in store: Store) throws {
    guard let entry = try store.entry(holding: lead) else { return }
    var before = entry
    before.viewings.removeAll { added.contains($0.key) }
    before.ratings.removeAll { $0.isOfWholeTitle && added.contains(ViewingKey(title: $0.header.title, id: $0.id)) }
    if before.rating != nil { ratings = max(0, ratings - (entry.ratings.count - before.ratings.count)) }
    let records: Int = entry.viewings.count - before.viewings.count
    guard records > 0 else { return }
    let now: ToldViewings = try store.told(of: entry)
    let gain: Int = max(0, now.all.count - ToldViewings(before.viewings, among: now.index).all.count)
    viewings += gain
    if !before.viewings.isEmpty { joined += max(0, records - gain) }
  }

  /// The inverse of adding a record deletes it, and that of deleting one brings it back.
  private mutating func countRatingsAndLists(addedBy changes: [Int], in store: Store) throws {
    let keys: String = changes.map(String.init).joined(separator: ", ")
    let marks = "inverses WHERE change IN (\(keys)) AND field = '\(FieldEdit.deletedColumn)'"
    let gain = "SELECT sum(iif(value, 1, -1)) FROM \(marks) AND record_table = '\(Rating.table.name)'"
    ratings = max(0, try store.database.integer(gain) ?? 0)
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
