import Catalog
import Platform

/// Brings a file's viewings of one title to the records that it has. Each is a record of its own, unless its origin is
/// known already. Which of them are one viewing is not decided here.
struct ViewingMerge {
  private(set) var new: [Viewing] = []
  private(set) var corrections: [Edit] = []
  /// What only tells more exactly where a record is from. It is no change of the user's.
  private(set) var learnt: [Edit] = []
  /// How many have another day or rating than before.
  private(set) var correctedCount: Int = 0
  /// How many the user has deleted, and so were left out.
  private(set) var deletedCount: Int = 0
  /// The records that it would have made of those.
  private(set) var leftOut: [Viewing] = []
  /// Known viewings that have another day, rating or note than the file's, and keep their own.
  private(set) var differing: [Viewing] = []

  private let title: RecordID
  private let known: [Viewing]
  private let deleted: Set<ViewingKey>
  /// False for Blossom's own export, which may well be older than the records.
  private let mayCorrect: Bool
  private var ids: Set<RecordID>
  private var claimed: Set<ViewingKey> = []

  /// `viewings` must have their origins. `deleted` are the records that the user deleted.
  init(
    adding viewings: [ImportedViewing], to title: RecordID, beside live: [Viewing], deleted: [Viewing], mayCorrect: Bool
  ) {
    self.title = title
    self.mayCorrect = mayCorrect
    self.deleted = Set(deleted.map(\.key))
    known = live + deleted
    ids = Set(known.map(\.id))
    var open: [ImportedViewing] = viewings
    if !known.isEmpty {
      open = takeThoseKnownAlready(among: open)
      open = takeThoseOfOlderRecords(among: open)
      open = takeThoseToldAlike(among: open)
    }
    var plainIDs: Set<RecordID> = []
    new.reserveCapacity(open.count)
    for viewing in open {
      let id: RecordID = viewing.id(under: title)
      guard viewing.witness != nil || plainIDs.insert(id).inserted else { continue }
      new.append(viewing.record(of: title, id: id, avoiding: &ids))
    }
  }

  mutating func leaveOutThoseRetelling(_ evenings: DeletedEvenings) {
    let retold: Set<ViewingKey> = evenings.retold(among: new)
    leftOut += new.filter { retold.contains($0.key) }
    new.removeAll { retold.contains($0.key) }
    deletedCount += retold.count
  }

  // Each of these three returns the viewings that it found no record for.

  private mutating func takeThoseKnownAlready(among viewings: [ImportedViewing]) -> [ImportedViewing] {
    var byOrigin: [Origin: Viewing] = [:]
    var byID: [RecordID: Viewing] = [:]
    for record in known.reversed() {
      if let origin = record.origin, !record.isByHand { byOrigin[origin] = record }
      byID[record.id] = record
    }
    var open: [ImportedViewing] = []
    for viewing in viewings {
      let id: RecordID = viewing.exportedID ?? viewing.id(under: title)
      if let record = viewing.origin.flatMap({ byOrigin[$0] }) ?? byID[id] {
        update(record, from: viewing)
      } else {
        open.append(viewing)
      }
    }
    return open
  }

  private mutating func takeThoseOfOlderRecords(among viewings: [ImportedViewing]) -> [ImportedViewing] {
    guard mayCorrect, !viewings.isEmpty else { return viewings }
    let matches: [Int: OlderRecords.Match] = OlderRecords(among: known).matches(for: viewings, claimed: claimed)
    var open: [ImportedViewing] = []
    for (position, given) in viewings.enumerated() {
      var viewing = given
      guard let match = matches[position] else {
        open.append(viewing)
        continue
      }
      if let day = match.day { viewing.instant = viewing.instant?.including(day) }
      if match.record.witness == nil || deleted.contains(match.record.key) {
        adopt(match, for: viewing)
        continue
      }
      // The record stood for this witness too, but has been given to another. The new one must pair with it.
      if match.record.edited.contains(.day) {
        viewing.day = match.record.day
        viewing.edited = .day
      }
      open.append(viewing)
    }
    return open
  }

  /// For what has no id that lasts: an export without origins, and an instant that moves when a play is resumed.
  private mutating func takeThoseToldAlike(among viewings: [ImportedViewing]) -> [ImportedViewing] {
    guard !viewings.isEmpty else { return [] }
    let byPart: [EpisodeReference?: [Viewing]] = Dictionary(grouping: known) { $0.reference?.byNumbers }
    var open: [ImportedViewing] = []
    for viewing in viewings {
      let records: [Viewing] = byPart[viewing.occasion.episode] ?? []
      let alike: [Viewing] = records.filter { !claimed.contains($0.key) && Self.isAlike($0, viewing) }
      let isAllDeleted = !records.isEmpty && records.allSatisfy { deleted.contains($0.key) }
      if let record = alike.first(where: { $0.rating == viewing.rating && $0.note == viewing.note }) ?? alike.first {
        update(record, from: viewing)
      } else if isAllDeleted && viewing.isVague && viewing.note == nil
        && viewing.origin?.leastCount ?? 1 <= records.count
      {
        leftOut.append(viewing.record(of: title, avoiding: &ids))
        deletedCount += 1
      } else if viewing.witness != nil || !viewing.saysOnlyWatched || records.isEmpty {
        open.append(viewing)
      }
    }
    return open
  }

  private static func isAlike(_ record: Viewing, _ viewing: ImportedViewing) -> Bool {
    guard let origin = viewing.origin else { return record.day == viewing.day && record.rewatch == viewing.rewatch }
    guard origin.form == .fromInstant, record.origin?.form == .fromInstant, record.witness == origin.witness,
      let own = record.instant, let other = viewing.instant
    else { return false }
    return own.isOneSitting(with: other)
  }

  /// Gives a record of store 2 its origin, and puts right what that release misread.
  private mutating func adopt(_ match: OlderRecords.Match, for viewing: ImportedViewing) {
    let record: Viewing = match.record
    guard !deleted.contains(record.key) else { return update(record, from: viewing) }
    var adopted = record
    adopted.origin = viewing.origin
    adopted.instant = viewing.instant
    if record.day != match.day { adopted.edited.insert(.day) }
    // It may have been the user's own.
    if record.rating != nil && record.rating != viewing.rating { adopted.edited.insert(.rating) }
    if record.reference?.byNumbers != viewing.occasion.episode || record.episodeID == nil {
      adopted.reference = viewing.episode
      adopted.episodeName = viewing.episodeName
    }
    learnt += record.edits { $0 = adopted }
    update(adopted, from: viewing)
  }

  private mutating func update(_ record: Viewing, from viewing: ImportedViewing) {
    claimed.insert(record.key)
    guard !deleted.contains(record.key) else {
      leftOut.append(viewing.record(of: title, avoiding: &ids))
      // An estimate that gave way to a real day was not deleted by the user.
      if !record.isVague || deleted.count == known.count { deletedCount += 1 }
      return
    }
    var updated = record
    if mayCorrect { correctDay(of: &updated, by: viewing) }
    if updated.day == viewing.day && !viewing.isDayEstimated { updated.isDayEstimated = false }
    let mayReplace = record.rating == nil || mayCorrect && Origin.corrects(witness: viewing.witness)
    if mayReplace && !record.edited.contains(.rating) { updated.rating = viewing.rating ?? record.rating }
    if !record.edited.contains(.note) { updated.note = record.note ?? viewing.note }
    corrections += record.corrections { $0 = updated }
    if updated.day != record.day || record.rating != nil && updated.rating != record.rating { correctedCount += 1 }
    if let own = updated.instant, let other = viewing.instant, own.seconds == other.seconds {
      learnt += updated.edits { $0.instant = own.including(other) }
    }
    let isMoved = !mayCorrect && viewing.instant == nil && updated.day != viewing.day
    let ratingsDiffer = viewing.rating != nil && viewing.rating != updated.rating
    let notesDiffer = viewing.note != nil && viewing.note != updated.note
    if isMoved || ratingsDiffer || notesDiffer { differing.append(record) }
  }

  private func correctDay(of record: inout Viewing, by viewing: ImportedViewing) {
    guard !record.edited.contains(.day), !viewing.isVague else { return }
    if let instant = viewing.instant, !instant.isBareDay, instant.seconds == record.instant?.seconds {
      // Another zone is no correction.
      guard !instant.possibleDays.contains(where: { $0 == record.day }) else { return }
    }
    // Only an id of the witness's own shows that another day is the same viewing.
    guard viewing.origin?.form == .ownID || viewing.instant?.isBareDay == true else { return }
    record.day = viewing.day
    if record.instant?.seconds != viewing.instant?.seconds { record.instant = viewing.instant }
  }
}
