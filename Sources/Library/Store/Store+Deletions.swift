import Platform

/// What the user has deleted. What was only undone is not among it.
extension Store {
  /// It may go on with `AND`.
  static func sqlOfUsersDeletions(in table: RecordTable) -> String {
    """
    SELECT \(table.titleColumn), id, created, \(table.columns.joined(separator: ", ")) FROM \(table.name) AS record
    WHERE deleted AND NOT EXISTS (
      SELECT 1 FROM field_times AS undo JOIN field_times AS life USING (id, changed)
      WHERE undo.id = record.id AND undo.field = '\(TimedRecord.takenBackField)'
        AND life.field = '\(FieldEdit.deletedColumn)')
    """
  }

  /// As `apply`, for deletions that are to count as undone and not as the user's.
  func takeBack(_ deletions: [Edit]) throws -> [FieldEdit] {
    let inverse: [FieldEdit] = try apply(deletions)
    for edit in inverse { try markUndoing(of: edit) }
    return inverse
  }

  func usersDeletions<Kept: Record>(under titles: [RecordID]) throws -> [Kept] {
    try titles.flatMap {
      try database.all(Self.sqlOfUsersDeletions(in: Kept.table) + " AND title = ?", $0.number, read: Kept.init)
    }
  }

  /// What Blossom's player logged on any machine, and was then deleted or undone.
  func deletedPlays(under title: RecordID) throws -> [Viewing] {
    let columns: String = Viewing.table.columns.joined(separator: ", ")
    let sql =
      "SELECT title, id, created, \(columns) FROM viewings WHERE title = ? AND deleted AND witness GLOB 'player *'"
    return try database.all(sql, title.number, read: Viewing.init)
  }

  /// A deleted viewing still shows how long its witness's season is. These edits keep the others on the episodes that
  /// they would be on beside it. `leftOut` are those that an import passed over because they were deleted.
  func editsThatOutlastDeletions(inEntryOf title: RecordID, leftOut: [Viewing] = []) throws -> [Edit] {
    let numbered = "SELECT 1 FROM viewings WHERE title = ? AND episode IS NOT NULL AND NOT deleted"
    guard try database.hasRow(numbered, title.number), let entry = try entry(holding: title) else { return [] }
    let deleted: [Viewing] = try usersDeletions(under: entry.titles.map(\.id)) + leftOut
    guard !deleted.isEmpty, let guide = try guide(of: entry) else { return [] }
    let index = EpisodeIndex(guide.episodes)
    let without: [Int?] = PlacedEpisodes(entry.viewings, among: index).places
    let beside: [Int?] = PlacedEpisodes(entry.viewings + deleted, among: index).places
    return entry.viewings.indices.flatMap { position -> [Edit] in
      guard let place = beside[position], place != without[position] else { return [] }
      return entry.viewings[position].edits { $0.move(to: index.episodes[place]) }
    }
  }
}
