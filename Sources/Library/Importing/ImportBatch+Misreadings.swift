import Catalog

extension ImportBatch {
  /// No file has more rows of one name on one day.
  private static let mostRepeats: Int = 50

  /// Takes back what an older import got wrong of this file, unless the user has edited that since.
  ///
  /// A title stays if the user has matched it or added to it, and its film's row is then led to it.
  func rowsAfterTakingBackMisreadings(with recorder: ChangeRecorder) throws -> [ImportRow] {
    let store = recorder.store
    var kept: Set<TitleID> = []
    for (id, misread) in Dictionary(grouping: misreadRows, by: \.title).sorted(by: { $0.key.text < $1.key.text }) {
      for title in try store.titles(with: id).compactMap(store.title) {
        let wrong: [Edit] = try Self.deletions(of: misread, under: title.id, in: store)
        guard !wrong.isEmpty else { continue }
        try recorder.takeBack(wrong)
        guard let entry = try store.entry(holding: title.id) else { continue }
        if title.isChosen || entry.hasRecords(under: title.id) {
          kept.insert(id)
        } else {
          try recorder.takeBack([title.deletion])
        }
      }
    }
    guard !kept.isEmpty else { return rows }
    return rows.map { row in
      guard let id = MisreadRow.id(ofName: row.item.name, kind: row.item.kind), kept.contains(id) else { return row }
      var linked = row
      linked.otherIDs = row.otherIDs.adding([id])
      return linked
    }
  }

  private static func deletions(of misread: [MisreadRow], under title: RecordID, in store: Store) throws -> [Edit] {
    let viewings: [Viewing] = try store.records(of: title).filter { $0.witness == nil }
    guard !viewings.isEmpty else { return [] }
    let ids = Set<RecordID>(
      Set(misread.flatMap(\.days)).flatMap { day in
        (0..<mostRepeats).map { Occasion(day: day, episode: nil, rewatch: nil).id(under: title, repetition: $0) }
      })
    let own: [Viewing] = viewings.filter { ids.contains($0.id) }
    guard !own.isEmpty else { return [] }
    let ratings: [Rating] = try store.records(of: title).filter { rating in
      rating.witness == nil && misread.contains { $0.rating == rating.value }
    }
    let untouched: [RecordAddress] = try (own.map(\.address) + ratings.map(\.address)).filter {
      try store.timedRecord(at: $0)?.times.isEmpty == true
    }
    return untouched.map { .set(.deleting($0)) }
  }
}

extension Entry {
  fileprivate func hasRecords(under title: RecordID) -> Bool {
    let headers: [RecordHeader] = viewings.map(\.header) + ratings.map(\.header) + listEntries.map(\.header)
    return headers.contains { $0.title == title }
  }
}
