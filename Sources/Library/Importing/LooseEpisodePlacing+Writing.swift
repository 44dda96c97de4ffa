import Catalog

extension LooseEpisodePlacing.Outcome {
  func write(with recorder: ChangeRecorder) throws -> RowWriter {
    for row in standIns { try removeStandIn(row, with: recorder) }
    for (episode, show) in falseEpisodes { try remove(episode, of: show, with: recorder) }
    var batch = ImportBatch()
    for row in rows { batch.add(row) }
    var writer = RowWriter()
    try writer.write(batch, with: recorder) { _ in }
    for subject in catchUps {
      // It is refused where every episode is marked already, and then writes nothing.
      do { _ = try recorder.make(.log(ViewingDetails(day: nil)), to: subject) } catch is Refusal {}
    }
    return writer
  }

  /// A viewing stays if the user has rated it or written about it.
  private func remove(_ episode: EpisodeReference, of show: ImportRow, with recorder: ChangeRecorder) throws {
    guard let entry = try recorder.store.entry(withAnyOf: show.provenIDs) else { return }
    try recorder.apply(entry.viewings.filter { $0.reference == episode && !$0.hasWords }.map(\.deletion))
  }

  /// It stays if it holds anything that did not come from its row.
  private func removeStandIn(_ row: ImportRow, with recorder: ChangeRecorder) throws {
    guard let entry = try recorder.store.entry(withAnyOf: row.provenIDs), entry.otherTitles.isEmpty else { return }
    let imported = Set<RecordID>(row.viewings.map { $0.id(under: entry.lead.id) })
    let isOnlyRow = entry.viewings.allSatisfy { imported.contains($0.id) && !$0.hasWords }
    guard isOnlyRow, entry.ratings.isEmpty, entry.namedListEntries.isEmpty else { return }
    try recorder.apply(entry.deletion)
  }
}
