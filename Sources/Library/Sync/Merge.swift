import Platform

/// Takes batches into the store as one change.
final class Merge {
  let store: Store
  let recorder: ChangeRecorder
  private(set) var tally: SyncTally = .init()
  /// The time under which records are written that are just as they came. Nil until there is one.
  private(set) var arrival: Int?
  /// Whether it wrote anything that the other library cannot work out for itself.
  private(set) var hasAnswer: Bool = false

  // What the repairs go by.
  private(set) var touchedTitles: Set<RecordID> = []
  private(set) var touchedLists: Set<RecordID> = []
  private(set) var newTitles: Set<RecordID> = []
  private(set) var newlyWatched: Set<RecordID> = []
  /// The titles that another library has put on To Watch.
  private(set) var wanted: Set<RecordID> = []

  init(in store: Store, continuing change: Int?) throws {
    self.store = store
    recorder = try ChangeRecorder(store, continuing: change)
  }

  func take(_ batch: Batch) throws {
    try batch.forEachTitle { records in
      guard let title = records.first?.address.title else { return }
      let bringsViewing: Bool = records.contains { $0.table == Viewing.table && !$0.isDeleted }
      let wasUnwatched: Bool = try bringsViewing && !isWatched(title)
      try write(records, isRepair: false)
      if try wasUnwatched && isWatched(title) { newlyWatched.insert(title) }
    }
  }

  /// Merges records of one title with those in the store.
  func write(_ records: [TimedRecord], isRepair: Bool) throws {
    var edits: [Edit] = []
    var learnt: [Edit] = []
    var changes: [SyncTally.Change] = []
    var lost: [LostNote] = []
    for record in records {
      let old: TimedRecord? = try store.timedRecord(at: record.address)
      let merged: TimedRecord = old?.merged(with: record) ?? record
      if record.isOnWatchlist && !record.isDeleted && record.lifeTime != old?.lifeTime {
        wanted.insert(record.address.title)
      }
      lost += [old, record].compactMap { $0?.note(lostIn: merged) }.map { LostNote($0, of: record.address.title) }
      guard merged != old else { continue }
      note(merged, over: old)
      if isRepair { hasAnswer = true }
      let edit: Edit = .put(merged, over: old, arrival: try merged == record && !isRepair ? arrivalTime() : nil)
      if let kind = SyncTally.Kind(of: merged, over: old) {
        changes.append(SyncTally.Change(merged, kind))
        edits.append(edit)
      } else {
        learnt.append(edit)
      }
    }
    // Like matching here, what the other library only learnt is no step to undo.
    _ = try store.apply(learnt)
    try recorder.apply(edits)
    for note in lost where try store.timedRecord(at: note.address)?.isDeleted != false {
      try recorder.apply([note.addition])
      hasAnswer = true
      if let kept = try store.timedRecord(at: note.address) { changes.append(SyncTally.Change(kept, .new)) }
    }
    try tally.count(changes, in: store)
  }

  private func note(_ record: TimedRecord, over old: TimedRecord?) {
    let address: RecordAddress = record.address
    if record.table == TitleList.table {
      touchedLists.insert(address.id)
    } else if record.table != Dismissal.table {
      touchedTitles.insert(address.title)
    }
    if record.table == Title.table && old == nil { newTitles.insert(address.id) }
    if !record.isOnWatchlist, let list = RecordID(stored: record["list"]) { touchedLists.insert(list) }
  }

  private func arrivalTime() throws -> Int {
    let time: Int = try arrival ?? store.tick()
    arrival = time
    return time
  }

  private func isWatched(_ title: RecordID) throws -> Bool {
    try store.database.integer(
      """
      SELECT 1 FROM viewings
      WHERE title = ? AND NOT deleted AND season IS NULL AND episode IS NULL AND episode_id IS NULL LIMIT 1
      """, title.number) != nil
  }
}
