import Catalog

extension LooseEpisodePlacing.Outcome {
  func write(from source: String, with recorder: ChangeRecorder) throws -> RowWriter {
    for row in standIns { try removeStandIn(row, with: recorder) }
    for (episode, show) in falseEpisodes {
      try remove(episode, from: recorder.store.entry(withAnyOf: show.provenIDs), with: recorder)
    }
    try removeMisfiled(with: recorder)
    var batch = ImportBatch()
    batch.source = source
    batch.revivesDeleted = revivesDeleted
    for row in rows { batch.add(row) }
    var writer = RowWriter()
    try writer.write(batch, with: recorder) { _ in }
    return writer
  }

  private func removeMisfiled(with recorder: ChangeRecorder) throws {
    guard !misfiled.isEmpty else { return }
    let named = Viewing.table.selectSQL + " AND witness IS NULL AND episode IS NULL AND episode_id IS NOT NULL"
    for viewing in try recorder.store.database.all(named, read: Viewing.init) {
      guard let episode = viewing.reference, misfiled.contains(episode) else { continue }
      try remove(episode, from: recorder.store.entry(holding: viewing.header.title), with: recorder)
    }
  }

  /// A viewing stays if the user has rated it or written about it. A show that only those viewings saved goes too.
  private func remove(_ episode: EpisodeReference, from show: Entry?, with recorder: ChangeRecorder) throws {
    guard var entry = show else { return }
    let wrong: [Viewing] = entry.viewings.filter { $0.reference == episode && !$0.hasWords }
    try recorder.takeBack(wrong.map(\.deletion))
    entry.viewings.removeAll(where: wrong.contains)
    guard !wrong.isEmpty, !entry.hasHistory, entry.listEntries.isEmpty, entry.otherTitles.isEmpty else { return }
    try recorder.takeBack(entry.deletion)
  }

  /// It stays if it holds anything that did not come from its row.
  private func removeStandIn(_ row: ImportRow, with recorder: ChangeRecorder) throws {
    guard let entry = try recorder.store.entry(withAnyOf: row.provenIDs), entry.otherTitles.isEmpty else { return }
    let imported = Set<Origin?>(row.viewings.identified().map(\.origin))
    let isOnlyRow = entry.viewings.allSatisfy { imported.contains($0.origin) && !$0.hasWords }
    guard isOnlyRow, entry.ratings.isEmpty, entry.namedListEntries.isEmpty else { return }
    try recorder.takeBack(entry.deletion)
  }
}
