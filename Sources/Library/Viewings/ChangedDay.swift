import Catalog
import Platform

/// A day that a file no longer gives for a film or an episode, beside one that it newly gives.
///
/// With no id to show that they are one viewing, the new day may be a correction or a rewatch.
struct ChangedDay {
  /// The surest first.
  enum Meaning: Comparable {
    case correction
    /// The file is from before the record was corrected.
    case outdated
    /// Both are kept, and the user is told.
    case unclear
    case anotherViewing
  }

  /// For an unclear one.
  static let advice: String = "That may be a rewatch, so both are kept. If it is not, delete one in the Diary."

  /// In days. A slip is seldom further out, and a rewatch seldom sooner.
  private static let near: Int = 31
  /// Each record is compared with each viewing, so there must be a bound.
  private static let mostCompared: Int = 200

  let record: Viewing
  let viewing: ImportedViewing
  /// Among the viewings that have no record.
  let position: Int
  private let earlier: EarlierImport
  private let old: Day
  private let new: Day
  /// The file now counts more plays than it did, so the old day may be among those.
  private let hasMorePlays: Bool

  /// Every way to pair the viewings that have no record with the records that the file does not tell of.
  static func possible(among viewings: [ImportedViewing], and records: [Viewing]) -> [ChangedDay] {
    guard !viewings.isEmpty, !records.isEmpty else { return [] }
    let untold: [EpisodeReference?: [Viewing]] = Dictionary(grouping: records) { $0.reference?.byNumbers }
    let parts: [EpisodeReference?: [Int]] = Dictionary(grouping: viewings.indices) { viewings[$0].occasion.episode }
    var found: [ChangedDay] = []
    for (part, positions) in parts {
      let hasMorePlays = positions.contains { viewings[$0].origin?.leastCount ?? 0 > 1 }
      for record in untold[part]?.prefix(mostCompared) ?? [] {
        guard let earlier = record.earlierImport, let old = record.day else { continue }
        for position in positions.prefix(mostCompared) where mayReplace(record, viewings[position]) {
          guard let new = viewings[position].day else { continue }
          found.append(
            ChangedDay(
              record: record, viewing: viewings[position], position: position, earlier: earlier, old: old, new: new,
              hasMorePlays: hasMorePlays))
        }
      }
    }
    return found
  }

  /// Pairs them off one to one, the likeliest first. `history` must be complete.
  static func likeliest(of possible: [ChangedDay], by history: FileHistory) -> [(change: ChangedDay, meaning: Meaning)]
  {
    let judged: [(change: ChangedDay, meaning: Meaning)] = possible.map { ($0, $0.meaning(by: history)) }
    let inOrder: [(change: ChangedDay, meaning: Meaning)] = judged.sorted { one, other in
      guard one.meaning == other.meaning else { return one.meaning < other.meaning }
      return one.change.distance < other.change.distance
    }
    var records: Set<ViewingKey> = []
    var positions: Set<Int> = []
    var chosen: [(change: ChangedDay, meaning: Meaning)] = []
    for (change, meaning) in inOrder where !records.contains(change.record.key) && !positions.contains(change.position)
    {
      records.insert(change.record.key)
      positions.insert(change.position)
      chosen.append((change, meaning))
    }
    return chosen
  }

  /// A correction may be in the library already as a viewing of its own, if store 2 or another machine imported it.
  static func perhapsImportedAlready(replacing lost: [Viewing], among told: [Viewing]) -> [(old: Viewing, new: Viewing)]
  {
    let byPart: [EpisodeReference?: [Viewing]] = Dictionary(grouping: told) { $0.reference?.byNumbers }
    return lost.compactMap { old in
      let new: Viewing? = byPart[old.reference?.byNumbers]?.prefix(mostCompared).first { new in
        guard !new.isVague, let day = new.day, day != old.day, new.witness == old.witness else { return false }
        guard day < old.dayOfImport, new.momentOfImport != old.momentOfImport else { return false }
        // Another machine may have imported the earlier copy later.
        return new.momentOfImport > old.momentOfImport || old.day.map { abs($0.days(until: day)) <= near } ?? false
      }
      return new.map { (old, $0) }
    }
  }

  private static func mayReplace(_ record: Viewing, _ viewing: ImportedViewing) -> Bool {
    // A player logs each start as it happens, so another instant is another play.
    guard !viewing.isVague, let origin = viewing.origin, !origin.mayBeResumed else { return false }
    guard let witness = record.witness else { return origin.witness != Origin.blossomCSV }
    return witness == origin.witness && origin.isMadeFromTime
  }

  private var daysApart: Int { abs(old.days(until: new)) }

  /// The same rating and note say more than a near day does. The rest only breaks ties.
  private var distance: (Int, Int, Int, RecordID) {
    let differences: Int = [record.rating != viewing.rating, record.note != viewing.note].count { $0 }
    return (differences, daysApart, position, record.id)
  }

  private func meaning(by history: FileHistory) -> Meaning {
    let kinship: FileHistory.Kinship = history.kinship(with: earlier)
    // The user has made the same correction here.
    if old == new && record.edited.contains(.day) { return .correction }
    if record.witness != nil && record.wasFormerly(on: new) {
      let isChangedBack = kinship == .laterCopy && viewing.witness != Origin.blossomCSV && hasName(ofFileIn: history)
      return if isChangedBack { .correction } else { .outdated }
    }
    if isSwapped && couldHaveBeenKnown && history.mayHaveOtherDateOrder(than: earlier) { return .correction }
    switch kinship {
    case .laterCopy: return meaningInLaterCopy(by: history)
    case .unclear: return if couldHaveBeenKnown { .unclear } else { .anotherViewing }
    case .unrelated:
      let mayBeRenamed = record.witness != nil && couldHaveBeenKnown && daysApart <= Self.near
      return if mayBeRenamed { .unclear } else { .anotherViewing }
    }
  }

  private var isSwapped: Bool { old.year == new.year && old.month == new.day && old.day == new.month }

  private func hasName(ofFileIn history: FileHistory) -> Bool {
    earlier.isNamed(like: history.source, of: viewing.witness ?? "")
  }

  /// Whether the new day had passed when the old one was imported. An old day that had not is a slip in any case.
  private var couldHaveBeenKnown: Bool { new < record.dayOfImport || old > record.dayOfImport }

  private func meaningInLaterCopy(by history: FileHistory) -> Meaning {
    let isPersons = viewing.witness == Origin.ownFile
    let hasID = viewing.origin?.form == .ownID
    // A column of last viewings moves on with each rewatch. That is usual in a service's file.
    guard couldHaveBeenKnown else {
      let mayBeSlip = isPersons || daysApart <= 1 || new == record.dayOfImport
      return if mayBeSlip { .unclear } else { .anotherViewing }
    }
    let areNotesApart = record.note != nil && viewing.note != nil && record.note != viewing.note
    if hasMorePlays || areNotesApart && isPersons && !record.edited.contains(.note) { return .unclear }
    // No one edits Netflix's days. A play that was finished the next day moves by one, as does one in another zone.
    if viewing.origin?.isFromPlayerLog ?? false {
      return if daysApart <= 1 { .correction } else { .unclear }
    }
    if daysApart <= Self.near || old > record.dayOfImport { return .correction }
    // Store 2 kept no witness, so its record may be from another tracker that knows most of the same evenings.
    if earlier.witness == nil && !hasName(ofFileIn: history) { return .unclear }
    // Someone who has moved a viewing here, and then finds another day in its row, is still mending the same one.
    let wasMovedHere = if record.witness == nil { !record.hasIDOfOlderImport } else { record.edited.contains(.day) }
    if hasID || isPersons && wasMovedHere { return .correction }
    // Two exports of last viewings may have been made years apart, whenever they were imported.
    return if history.isEitherUnknowable(old: old, in: earlier, new: new) { .unclear } else { .correction }
  }
}
