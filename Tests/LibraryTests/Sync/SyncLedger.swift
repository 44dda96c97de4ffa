import Platform

@testable import Library

/// What the users of a simulation did, kept apart from any library, and what must therefore hold at the end.
struct SyncLedger {
  private struct Key: Hashable {
    let id: RecordID
    let column: String
  }

  /// One writing of a field. Its time only tells it from another of the same value.
  private struct Version: Equatable {
    let value: StoredValue
    let time: Int
  }

  private var ids: Set<RecordID> = []
  /// In the order in which they really happened.
  private var edits: [Key: [Version]] = [:]
  private var overwritten: [Key: [Version]] = [:]
  private var madeWith: [Key: [StoredValue]] = [:]
  /// The titles and lists that a user deleted, and the ratings that a user gave.
  private var deletions: Set<RecordID> = []
  private var ratings: [StoredValue] = []
  private var typedNotes: Set<String> = []
  private var givenUpNotes: Set<String> = []

  /// Takes a library's records before and after something that its user did.
  mutating func note(from before: [TimedRecord], to after: [TimedRecord]) {
    let earlier = Dictionary(uniqueKeysWithValues: before.map { ($0.address.id, $0) })
    for record in after where record != earlier[record.address.id] {
      let old = earlier[record.address.id]
      ids.insert(record.address.id)
      if record.isDeleted { deletions.insert(record.address.id) }
      if record.table == Rating.table { ratings.append(record["value"]) }
      // One change can make a record and delete it, as marking a new title watched does with its place on To Watch.
      for column in old == nil ? record.table.columns + ["deleted"] : Self.columns(of: record) {
        let key = Key(id: record.address.id, column: column)
        let version = Self.version(of: column, in: record)
        let replaced = old.map { Self.version(of: column, in: $0) }
        // A deleted record's words are hidden, so they only seem to be new when it comes back.
        let isUnhidden = old?.isDeleted == true && version.time == replaced?.time
        guard version != replaced, !isUnhidden else { continue }
        if version.time < 1 << 32 {
          madeWith[key, default: []].append(version.value)
          continue
        }
        // Ids that a lookup adds keep the time of the user's match, so a later match elsewhere outweighs them too.
        let isLookup = column == TimedRecord.idsColumn && version.time == replaced?.time
        let match = edits[key]?.lastIndex { isLookup && $0 == replaced }
        let place = match.map { $0 + 1 } ?? edits[key]?.count ?? 0
        edits[key, default: []].insert(version, at: place)
        if let replaced { overwritten[key, default: []].append(replaced) }
      }
    }
    typedNotes.formUnion(Self.notes(in: after))
    // No user can give up a note that a sync has set aside.
    let inPlace = Self.notes(in: before.filter { $0.table != LostNote.table })
    givenUpNotes.formUnion(inPlace.subtracting(Self.notes(in: after.filter { $0.table != LostNote.table })))
  }

  /// With true clocks, the edit that stands must also be the one that was really made last.
  func faults(in final: [TimedRecord], areClocksTrue: Bool) -> [String] {
    var faults = ids.subtracting(final.map(\.address.id)).map { "record \($0.number) is gone" }
    faults += typedNotes.subtracting(givenUpNotes).subtracting(Self.notes(in: final)).map { "\($0) is lost" }
    for record in final where record.table != LostNote.table {
      for column in Self.columns(of: record) {
        let key = Key(id: record.address.id, column: column)
        let version = Self.version(of: column, in: record)
        let replaced = overwritten[key] ?? []
        if replaced.contains(version) { faults.append("an overwritten \(column) came back in \(record)") }
        var standing = (edits[key] ?? []).filter { !replaced.contains($0) }.map(\.value)
        if areClocksTrue { standing = standing.suffix(1) }
        let allowed = edits[key] == nil ? madeWith[key] ?? [] : standing
        // Where its making was undone in one library, it goes back to what another had.
        let written = (madeWith[key] ?? []) + (edits[key] ?? []).map(\.value)
        let isMended = edits[key]?.contains(version) != true && record.time(of: TimedRecord.takenBackField) > 0
        // A rating or note that its deleter had not seen is put back, just later than the deletion.
        let isKept = record.opinion(in: column) != nil && edits[key]?.contains(version) != true && version.time > 0
        if (isMended || isKept) && written.contains(version.value) { continue }
        guard !allowed.contains(version.value), !isRepair(of: column, in: record, from: allowed, among: final) else {
          continue
        }
        faults.append("\(record.table.name).\(column) is \(version.value), not one of \(allowed), in \(record)")
      }
    }
    return faults
  }

  /// The ways in which the rules let a field differ from what any user wrote there.
  private func isRepair(
    of column: String, in record: TimedRecord, from written: [StoredValue], among all: [TimedRecord]
  )
    -> Bool
  {
    switch (record.table.name, column) {
    case ("titles", "deleted"), ("lists", "deleted"): return !record.isDeleted
    case (_, "deleted"):
      let wentWithParent = deletions.contains(record.address.title)
      guard record.isDeleted else { return !record.opinions.isEmpty }
      return record.isOnWatchlist && (wentWithParent || all.contains { $0.table == Viewing.table })
    case ("titles", "ids"):
      let held = [TitleID](stored: record["ids"]) ?? []
      return written.contains { ([TitleID](stored: $0) ?? []).allSatisfy { $0.isLocal || held.contains($0) } }
    case ("titles", "guess"), ("titles", "doubt"), ("titles", "is_ambiguous"): return true
    case ("lists", "name"):
      return written.contains { String(stored: record["name"])?.hasPrefix(String(stored: $0) ?? "?") == true }
    case ("ratings", "value"):
      return all.count { $0.table == Rating.table } > 1 && ratings.contains(record["value"])
        && all.contains { $0.address != record.address && $0.time(of: "value") >= record.time(of: "value") }
    default: return false
    }
  }

  /// A deleted record's words do not travel.
  private static func columns(of record: TimedRecord) -> [String] {
    record.table.columns.filter { !record.isDeleted || !TimedRecord.columnsOfFreeText.contains($0) } + ["deleted"]
  }

  private static func version(of column: String, in record: TimedRecord) -> Version {
    guard column != "deleted" else { return Version(value: record.isDeleted.stored, time: record.time(of: column)) }
    return Version(value: record[column], time: record.time(of: column))
  }

  /// Those that a user can find.
  private static func notes(in records: [TimedRecord]) -> Set<String> {
    let deleted = Set(records.filter { $0.table == Title.table && $0.isDeleted }.map(\.address.id))
    return Set(records.filter { $0.table == LostNote.table || !deleted.contains($0.address.title) }.compactMap(\.note))
  }
}
