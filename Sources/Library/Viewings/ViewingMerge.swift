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
  /// The records, as they were, for which the file has another day and no id.
  private(set) var movedDays: [(record: Viewing, day: Day?)] = []
  /// The records that may be the same viewing as another on this day. Both are kept.
  private(set) var perhapsDoubled: [(record: Viewing, day: Day?)] = []
  /// How many of store 2's records were copies from another time zone.
  private(set) var joinedCount: Int = 0
  /// The ratings that a later copy of the user's own file has replaced.
  private(set) var outdatedRatings: Set<Int> = []
  /// It depends on the file's other rows, and must be made again once its history is complete.
  private(set) var isWaiting: Bool = false

  private let title: RecordID
  private let known: [Viewing]
  private let deleted: Set<ViewingKey>
  /// False for Blossom's own export, which may well be older than the records.
  private let mayCorrect: Bool
  /// Nil for Blossom's JSON, whose viewings bring their ids and sources.
  private let history: FileHistory?
  private let hasOlderRecords: Bool
  private var ids: Set<RecordID>
  private var claimed: Set<ViewingKey> = []
  /// Where several records have one origin, all but the first.
  private var copies: [Origin: [Viewing]] = [:]
  /// Beside records of store 2, each viewing that has an instant and a record, and that record as it will be.
  private var timed: [(viewing: ImportedViewing, record: Viewing)] = []
  private var updated: [ViewingKey: Viewing] = [:]

  /// `viewings` must have their origins. `deleted` are the records that the user deleted.
  init(
    adding viewings: [ImportedViewing], to title: RecordID, beside live: [Viewing], deleted: [Viewing],
    mayCorrect: Bool, history: FileHistory?
  ) {
    self.title = title
    self.mayCorrect = mayCorrect
    self.deleted = Set(deleted.map(\.key))
    self.history = history
    known = live + deleted
    hasOlderRecords = mayCorrect && known.contains { $0.witness == nil }
    ids = Set(known.map(\.id))
    var open: [ImportedViewing] = viewings
    if !known.isEmpty {
      open = takeThoseKnownAlready(among: open)
      open = takeThoseOfOlderRecords(among: open)
      open = takeThoseToldAlike(among: open)
      if let history { open = takeThoseOnOtherDays(among: open, of: viewings, by: history) }
      if mayCorrect { open = takeThoseOnFormerDays(among: open, of: viewings) }
    }
    // With the origin that it has learnt, a record would still pair with its copy after an undo.
    if joinedCount > 0 {
      corrections = learnt.map(\.asCorrection) + corrections
      learnt = []
    }
    var plainIDs: Set<RecordID> = []
    new.reserveCapacity(open.count)
    for viewing in open {
      let id: RecordID = viewing.id(under: title)
      guard viewing.witness != nil || plainIDs.insert(id).inserted else { continue }
      var record: Viewing = viewing.record(of: title, id: id, avoiding: &ids)
      if history == nil {
        // The export may be a server's.
        record.takeUsersZone()
      } else {
        record.source = source(of: viewing)
      }
      new.append(record)
    }
  }

  mutating func leaveOutThoseRetelling(_ evenings: DeletedEvenings) {
    let retold: Set<ViewingKey> = evenings.retold(among: new)
    leftOut += new.filter { retold.contains($0.key) }
    new.removeAll { retold.contains($0.key) }
    deletedCount += retold.count
  }

  // Each of these returns the viewings that it found no record for.

  private mutating func takeThoseKnownAlready(among viewings: [ImportedViewing]) -> [ImportedViewing] {
    var byOrigin: [Origin: Viewing] = [:]
    var byID: [RecordID: Viewing] = [:]
    for record in known.reversed() {
      byID[record.id] = record
      guard let origin = record.origin, !record.isByHand else { continue }
      if let later = byOrigin.updateValue(record, forKey: origin) { copies[origin, default: []].append(later) }
    }
    var open: [ImportedViewing] = []
    for viewing in viewings {
      if let origin = viewing.origin, let record = byOrigin[origin] {
        update(record, from: viewing)
        for copy in copies[origin] ?? [] {
          claimed.insert(copy.key)
          if !deleted.contains(copy.key) { _ = correct(copy, by: viewing) }
        }
      } else if let record = byID[viewing.exportedID ?? viewing.id(under: title)], !hasMovedOn(record, from: viewing) {
        update(record, from: viewing)
      } else {
        open.append(viewing)
      }
    }
    return open
  }

  /// A record keeps its id when a file corrects its day, but it then stands for the row with the new day.
  private func hasMovedOn(_ record: Viewing, from viewing: ImportedViewing) -> Bool {
    history != nil && record.origin != nil && viewing.origin?.isMadeFromTime ?? false
  }

  private mutating func takeThoseOfOlderRecords(among viewings: [ImportedViewing]) -> [ImportedViewing] {
    guard mayCorrect, !viewings.isEmpty else { return viewings }
    let matches: [Int: OlderRecords.Match] = OlderRecords(among: known).matches(
      for: viewings, from: history?.source, claimed: claimed)
    var open: [ImportedViewing] = []
    for (position, given) in viewings.enumerated() {
      var viewing = given
      guard let match = matches[position] else {
        open.append(viewing)
        continue
      }
      if let day = match.day, !match.isFromServer(for: viewing) { viewing.instant = viewing.instant?.including(day) }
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
    return Origin.isOneSitting(own, other, toldBy: origin.witness)
  }

  /// For a file with no ids, or a record with no origin, where a changed day would pass for another viewing.
  private mutating func takeThoseOnOtherDays(
    among open: [ImportedViewing], of all: [ImportedViewing], by history: FileHistory
  ) -> [ImportedViewing] {
    // As for nearly every row of a file that is imported again.
    guard claimed.count < known.count else {
      if !history.isComplete { history.compare(all, with: known) { _ in true } }
      return open
    }
    let untold: [Viewing] = known.filter { !claimed.contains($0.key) }
    let twins: [ZoneCopy] = ZoneCopy.possible(of: timed, among: untold)
    let twinKeys = Set<ViewingKey>(twins.map(\.record.key))
    let passedOver: Set<ViewingKey> = twinKeys.union(copies.values.joined().map(\.key))
    let lost: [Viewing] = untold.filter { !passedOver.contains($0.key) }
    let changes: [ChangedDay] = ChangedDay.possible(among: open, and: lost)
    let replaced: [(old: Viewing, new: Viewing)] = perhapsReplaced(among: lost)
    guard history.isComplete else {
      history.compare(all, with: known) { claimed.contains($0.key) || twinKeys.contains($0.key) }
      if !twins.isEmpty || !changes.isEmpty || !replaced.isEmpty { isWaiting = true }
      return open
    }
    for twin in twins where !deleted.contains(twin.record.key) {
      if twin.isSure(by: history) { join(twin) } else { keepBoth(twin.record, twin.first.day) }
    }
    var taken: Set<Int> = []
    for (change, meaning) in ChangedDay.likeliest(of: changes, by: history) {
      switch meaning {
      case .correction: move(change.record, to: change.viewing)
      case .outdated: keep(change.record, against: change.viewing)
      case .unclear: keepBoth(change.record, change.viewing.day)
      case .anotherViewing: break
      }
      if meaning <= .outdated { taken.insert(change.position) }
    }
    for (old, new) in replaced where !claimed.contains(old.key) {
      if old.earlierImport.map(history.kinship) == .laterCopy { keepBoth(old, new.day) }
    }
    return open.indices.filter { !taken.contains($0) }.map { open[$0] }
  }

  private func perhapsReplaced(among lost: [Viewing]) -> [(old: Viewing, new: Viewing)] {
    let old: [Viewing] = lost.filter { !deleted.contains($0.key) && $0.earlierImport != nil }
    guard !old.isEmpty else { return [] }
    let told: [Viewing] = known.filter { claimed.contains($0.key) && !deleted.contains($0.key) }
    return ChangedDay.perhapsImportedAlready(replacing: old, among: told)
  }

  /// Blossom's export for Letterboxd reads as a person's table, and may have the day that another record has left.
  private mutating func takeThoseOnFormerDays(among open: [ImportedViewing], of all: [ImportedViewing])
    -> [ImportedViewing]
  {
    guard open.first?.witness == Origin.ownFile else { return open }
    let moved: [Viewing] = known.filter { $0.witness != Origin.ownFile && $0.hasBeenMoved && !deleted.contains($0.key) }
    guard !moved.isEmpty else { return open }
    let told = Set<Occasion>(all.map(\.occasion))
    var left: [ImportedViewing] = open
    for record in moved where !told.contains(Occasion(day: record.day, episode: record.reference, rewatch: nil)) {
      guard let index = left.firstIndex(where: { $0.isOutdatedCopy(of: record) }) else { continue }
      left.remove(at: index)
      differing.append(record)
    }
    return left
  }

  /// All of it is a correction, so that an undo leaves the record as the earlier file had it.
  private mutating func move(_ record: Viewing, to viewing: ImportedViewing) {
    guard !deleted.contains(record.key) else { return update(record, from: viewing) }
    let others: [Viewing] = record.origin.flatMap { copies[$0] } ?? []
    for own in [record] + others where !deleted.contains(own.key) {
      var moved = own
      if own.witness == nil { moved = adopted(own, for: viewing, isDayEdited: !own.hasIDOfOlderImport) }
      moved.origin = viewing.origin
      moved.instant = viewing.instant
      if !moved.edited.contains(.day) { moved.correctDay(to: viewing.day) }
      corrections += own.corrections { $0 = moved }
      guard own.key == record.key else { continue }
      if moved.day != own.day { movedDays.append((own, viewing.day)) }
      if moved.day == viewing.day { update(moved, from: viewing) } else { keep(moved, against: viewing) }
    }
  }

  /// The record is this viewing's, but stays on its own day.
  private mutating func keep(_ record: Viewing, against viewing: ImportedViewing) {
    var told = viewing
    told.day = record.day
    told.instant = record.instant
    update(record, from: told)
    if !deleted.contains(record.key) && differing.last?.key != record.key { differing.append(record) }
  }

  private mutating func keepBoth(_ record: Viewing, _ day: Day?) {
    guard !deleted.contains(record.key), !perhapsDoubled.contains(where: { $0.record.key == record.key }) else {
      return
    }
    perhapsDoubled.append((record, day))
  }

  /// Gives the copy the same origin, which makes the two one viewing. Both records stay, and an undo parts them.
  private mutating func join(_ twin: ZoneCopy) {
    var copy: Viewing = adopted(twin.record, for: twin.viewing, isDayEdited: false)
    if let day = copy.day { copy.instant = copy.instant?.including(day) }
    if let before = updated[twin.first.key] {
      var first = before
      // On a server, the copy's day is the one from the user's own zone.
      if first.awaitsZone && first.day == first.instant?.dayInGMT && !first.edited.contains(.day) {
        first.correctDay(to: copy.day)
        first.instant = copy.instant
      }
      corrections += before.corrections { $0 = first }
      updated[first.key] = first
      copy.correctDay(to: first.day)
      copy.instant = first.instant
      if first.edited.contains(.day) { copy.edited.insert(.day) }
      joinedCount += 1
    }
    corrections += twin.record.corrections { $0 = copy }
  }

  /// Gives a record of store 2 its origin, and puts right what that release misread.
  private mutating func adopt(_ match: OlderRecords.Match, for viewing: ImportedViewing) {
    let record: Viewing = match.record
    guard !deleted.contains(record.key) else { return update(record, from: viewing) }
    var own: Viewing = adopted(record, for: viewing, isDayEdited: record.day != match.day)
    // Without a zone, it takes the viewing's as any record from a server does.
    if match.isFromServer(for: viewing) { own.instant = own.instant.map { Instant(seconds: $0.seconds, offsets: []) } }
    learnt += record.edits { $0 = own }
    update(own, from: viewing, asItWas: record)
  }

  private func adopted(_ record: Viewing, for viewing: ImportedViewing, isDayEdited: Bool) -> Viewing {
    var adopted = record
    adopted.origin = viewing.origin
    adopted.instant = viewing.instant
    adopted.source = source(of: viewing)
    if isDayEdited { adopted.edited.insert(.day) }
    // It may have been the user's own.
    if record.rating != nil && record.rating != viewing.rating { adopted.edited.insert(.rating) }
    if record.reference?.byNumbers != viewing.occasion.episode || record.episodeID == nil {
      adopted.reference = viewing.episode
      adopted.episodeName = viewing.episodeName
    }
    return adopted
  }

  /// Only a viewing whose id would change with its day needs to remember its file.
  private func source(of viewing: ImportedViewing) -> ViewingSource? {
    guard let source = history?.source, let origin = viewing.origin, origin.isMadeFromTime, !origin.mayBeResumed else {
      return nil
    }
    return source
  }

  private mutating func update(_ record: Viewing, from viewing: ImportedViewing, asItWas original: Viewing? = nil) {
    claimed.insert(record.key)
    let mayHaveCopy = hasOlderRecords && viewing.instant != nil && !viewing.isVague
    if mayHaveCopy { timed.append((viewing, original ?? record)) }
    guard !deleted.contains(record.key) else {
      leftOut.append(viewing.record(of: title, avoiding: &ids))
      // An estimate that gave way to a real day was not deleted by the user.
      if !record.isVague || deleted.count == known.count { deletedCount += 1 }
      return
    }
    let now: Viewing = correct(record, by: viewing)
    if mayHaveCopy { updated[record.key] = now }
    let isRerated: Bool = record.rating != nil && now.rating != record.rating
    let isReworded: Bool = record.note != nil && now.note != record.note
    if now.day != record.day || isRerated || isReworded { correctedCount += 1 }
    let isMoved = !mayCorrect && viewing.instant == nil && now.day != viewing.day
    let ratingsDiffer = viewing.rating != nil && viewing.rating != now.rating
    let notesDiffer = viewing.note != nil && viewing.note != now.note
    if isMoved || ratingsDiffer || notesDiffer { differing.append(record) }
  }

  /// Returns the record as it will be.
  private mutating func correct(_ record: Viewing, by viewing: ImportedViewing) -> Viewing {
    var corrected = record
    if mayCorrect { correctDay(of: &corrected, by: viewing) }
    if corrected.day == viewing.day && !viewing.isDayEstimated { corrected.isDayEstimated = false }
    let isRewritten: Bool = isRewritten(record, by: viewing)
    let mayReplace = record.rating == nil || isRewritten || mayCorrect && Origin.corrects(witness: viewing.witness)
    if mayReplace && !record.edited.contains(.rating) { corrected.rating = viewing.rating ?? record.rating }
    if isRewritten, let old = record.rating, old != corrected.rating { outdatedRatings.insert(old) }
    if !record.edited.contains(.note) {
      corrected.note = if isRewritten { viewing.note ?? record.note } else { record.note ?? viewing.note }
    }
    var placed = corrected
    if let other = viewing.instant, other.hasZone {
      placed.takeZone(other.leastOffset)
      if let own = placed.instant, own.seconds == other.seconds { placed.instant = own.including(other) }
    }
    // Another day shows, and so can be undone. Another zone does not.
    corrected.correctDay(to: placed.day)
    corrections += record.corrections { $0 = corrected }
    learnt += corrected.edits { $0 = placed }
    return placed
  }

  /// Whether a later copy of the user's own file has another rating or note. Two different files may both be right.
  private mutating func isRewritten(_ record: Viewing, by viewing: ImportedViewing) -> Bool {
    guard mayCorrect, record.witness == Origin.ownFile, viewing.witness == Origin.ownFile,
      record.rating != viewing.rating || record.note != viewing.note, let history, let earlier = record.earlierImport
    else { return false }
    if !history.isComplete { isWaiting = true }
    return history.kinship(with: earlier) == .laterCopy
  }

  private func correctDay(of record: inout Viewing, by viewing: ImportedViewing) {
    guard !record.edited.contains(.day), !viewing.isVague else { return }
    if let instant = viewing.instant, !instant.isBareDay, instant.seconds == record.instant?.seconds {
      // Another zone is no correction.
      guard !instant.possibleDays.contains(where: { $0 == record.day }) else { return }
    }
    // Only an id of the witness's own shows that another day is the same viewing. An id that is made from the day is
    // on another only where a sync has mixed two machines' corrections.
    let form: Origin.Form? = viewing.origin?.form
    guard form == .ownID || form == .fromDay || viewing.instant?.isBareDay == true else { return }
    record.correctDay(to: viewing.day)
    if record.instant?.seconds != viewing.instant?.seconds { record.instant = viewing.instant }
  }
}

extension ImportedViewing {
  fileprivate func isOutdatedCopy(of record: Viewing) -> Bool {
    guard !isVague, occasion.episode == record.reference?.byNumbers, record.wasFormerly(on: day) else { return false }
    // A person who types the day after an evening in the Americas means a rewatch. So may one who adds a note.
    let isServersDay = day == record.instant?.dayInGMT
    return !isServersDay && (note == nil || note == record.note)
  }
}
