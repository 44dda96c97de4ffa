import Platform

/// Takes batches into the store as one change.
final class Merge {
  /// A time further ahead than this is no wrong clock but damage, and would hold every clock there for good.
  private static let furthestAhead: TimeInterval = 100 * 365 * 86_400

  let store: Store
  let recorder: ChangeRecorder
  private(set) var changes: NetChanges
  /// The time under which records are written that are just as they came. Nil until there is one.
  private(set) var arrival: Int?
  /// Whether it wrote anything that the other library may not have.
  private(set) var hasAnswer: Bool = false

  /// The versions of each record whose rating or note gave way to another, the last to do so first.
  private var displaced: [RecordID: [TimedRecord]] = [:]

  /// A later time comes from a wrong date. Nil if this machine's own is in doubt.
  private let present: Int?

  // What the repairs go by.
  private(set) var touchedTitles: Set<RecordID> = []
  private(set) var touchedLists: Set<RecordID> = []
  private(set) var newTitles: Set<RecordID> = []
  private(set) var newlyWatched: Set<RecordID> = []
  /// The titles that another library has put on To Watch.
  private(set) var wanted: Set<RecordID> = []
  var copies: MeetingCopies

  /// `earlier` is what came of the same sync's last round.
  init(in store: Store, after earlier: MergeOutcome) throws {
    self.store = store
    recorder = try ChangeRecorder(store, continuing: earlier.change, by: .sync)
    changes = earlier.changes
    copies = try MeetingCopies(in: store)
    present = if try store.isDateLikely() { LibraryClock.latestRightTime(at: store.now()) } else { nil }
  }

  func take(_ batch: Batch) throws {
    let limit: Date = store.now() + Self.furthestAhead
    try batch.forEachTitle { records in
      guard records.allSatisfy({ RecordHeader.moment(of: $0.latestTime) < limit }) else {
        throw BatchFault.invalid("a record with an impossible time")
      }
      guard let title = records.first?.address.title else { return }
      let bringsViewing: Bool = records.contains { $0.table == Viewing.table && !$0.isDeleted }
      let wasUnwatched = try bringsViewing && !isWatched(title)
      try write(records, isRepair: false)
      if try wasUnwatched && isWatched(title) { newlyWatched.insert(title) }
    }
  }

  /// Merges records of one title with those in the store.
  func write(_ records: [TimedRecord], isRepair: Bool) throws {
    var versions: [TimedRecord.Version] = []
    var outsideHistory: [TimedRecord.Version] = []
    var lostNotes: [LostNote] = []
    // In a first sync, one look at each table tells that nothing is there.
    let tables: [RecordTable] = try records.map(\.table).uniqued(by: \.name).filter { table in
      try records.count == 1 || store.hasRecords(in: table, of: records[0].address.title)
    }
    for record in records {
      let old: TimedRecord? =
        if tables.contains(record.table) { try store.timedRecord(at: record.address) } else { nil }
      var merged = record
      if let old {
        let own: TimedRecord = old.leaping(over: record, present: present)
        merged = resolve(own, with: record.leaping(over: old, present: present), losing: &lostNotes)
      }
      noteArrival(of: record, over: old)
      if !isRepair { copies.note(record, over: old) }
      guard merged != old else { continue }
      noteWriting(of: merged, over: old)
      var arrivedAt: Int?
      if !isRepair && merged.asSent == record.asSent {
        arrivedAt = try arrivalTime()
      } else {
        hasAnswer = true
      }
      let version = TimedRecord.Version(record: merged, old: old, arrival: arrivedAt)
      let kind = SyncTally.Kind(of: merged, over: old)
      if let kind { changes.note(merged, kind, over: old) }
      // What the other library only learnt by matching stays out of the history, as it does when matching here. So does
      // a lost note, which an undo must not delete.
      if kind == nil || merged.table == LostNote.table {
        outsideHistory.append(version)
      } else {
        versions.append(version)
      }
    }
    _ = try store.put(outsideHistory)
    try recorder.record(store.put(versions))
    for note in lostNotes { try keep(note) }
  }

  private func resolve(_ old: TimedRecord, with record: TimedRecord, losing lostNotes: inout [LostNote]) -> TimedRecord
  {
    let id: RecordID = record.address.id
    var merged: TimedRecord = old.meeting(record)
    // One of a folder's files may hold a rating, and the next its deletion. What that displaced then stands again.
    for version in displaced[id, default: []] {
      merged = merged.keeping(version.opinions(unseenBy: record).filter { merged.opinion(in: $0.column) == nil })
    }
    for version in [old, record] {
      if let note = version.note(lostIn: merged), !note.isEmpty {
        lostNotes.append(LostNote(note, of: record.address.title))
      }
      let marked: TimedRecord = merged.givingUpOpinions(of: version)
      if marked != merged { displaced[id, default: []].insert(version, at: 0) }
      merged = marked
    }
    return merged.reinstatingDisplacedRating()
  }

  private func keep(_ note: LostNote) throws {
    guard try !store.apply([note.addition]).isEmpty, let kept = try store.timedRecord(at: note.address) else { return }
    hasAnswer = true
    changes.note(kept, .new)
  }

  private func noteArrival(of record: TimedRecord, over old: TimedRecord?) {
    if record.isOnWatchlist && !record.isDeleted && record.lifeTime != old?.lifeTime {
      wanted.insert(record.address.title)
    }
  }

  private func noteWriting(of record: TimedRecord, over old: TimedRecord?) {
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
    let time = try arrival ?? store.tick().count
    arrival = time
    return time
  }

  private func isWatched(_ title: RecordID) throws -> Bool {
    try store.database.hasRow(
      """
      SELECT 1 FROM viewings
      WHERE title = ? AND NOT deleted AND season IS NULL AND episode IS NULL AND episode_id IS NULL LIMIT 1
      """, title.number)
  }
}
