/// How each record differs from what it was before a sync, however often the sync has written it.
struct NetChanges: Sendable {
  private var changes: [RecordID: SyncTally.Change] = [:]
  /// What the records that it has deleted held, in case it brings one back with other values.
  private var deletedValues: [RecordID: [StoredValue]] = [:]

  var hasSomethingToUndo: Bool { changes.values.contains { $0.address.table != LostNote.table } }

  mutating func note(_ record: TimedRecord, _ kind: SyncTally.Kind, over old: TimedRecord? = nil) {
    let id: RecordID = record.address.id
    switch (changes[id]?.kind, kind) {
    case (.new, .deleted): changes[id] = nil
    case (.new, .changed): break
    case (.deleted, .new):
      let isAsBefore = deletedValues.removeValue(forKey: id) == record.values
      changes[id] = isAsBefore ? nil : SyncTally.Change(record, .changed)
    case (nil, .deleted):
      deletedValues[id] = old?.values
      changes[id] = SyncTally.Change(record, kind)
    default: changes[id] = SyncTally.Change(record, kind)
    }
  }

  func tally(in store: Store) throws -> SyncTally {
    var tally = SyncTally()
    let byTitle = [RecordID: [SyncTally.Change]](grouping: changes.values, by: \.address.title)
    for title in byTitle.keys.sorted() {
      try tally.count(byTitle[title, default: []], in: store)
    }
    return tally
  }
}
