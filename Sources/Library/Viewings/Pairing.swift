import Catalog
import Platform

/// Tells which records of one film or episode are one viewing. Those of different witnesses pair off one to one.
///
/// It goes by the records alone, and not by this machine's time zone, so every library comes to the same diary.
struct Pairing {
  /// Two records in one voice are two viewings. A service's files of different sorts each have a voice of their own.
  fileprivate enum Voice: Hashable {
    case witness(String, Origin.Form)
    /// Store 2 kept no origins, but put each viewing once under a title.
    case title(RecordID)
  }

  private struct Group {
    var members: [Int]
    var voices: Set<Voice>
    /// The days that its viewing may belong to. Nil if its records are vague.
    var days: ClosedRange<Day>?
    var seconds: Int?

    mutating func add(_ other: Group) {
      members += other.members
      voices.formUnion(other.voices)
    }
  }

  /// One witness may give the start of a long film, and another its end.
  private static let longestSitting: Int = 4 * 3600

  private let records: [Viewing]
  private var groups: [Group] = []

  /// False if each record is sure to be a viewing by itself, as in most of a library.
  static func isNeeded(among records: [Viewing]) -> Bool {
    guard records.count > 1, let first = records.first else { return false }
    if first.origin?.mayBeResumed == true { return true }
    let voice: Voice = first.voice
    if records.contains(where: { $0.header.title != first.header.title || $0.voice != voice }) { return true }
    // A record that was moved may have been given the origin of another.
    guard first.origin?.id != nil, records.contains(where: \.hasBeenMoved) else { return false }
    return Set(records.map(\.origin)).count < records.count
  }

  /// `positions` are those of one film's or episode's records.
  static func groups(of positions: [Int], in records: [Viewing]) -> [[Int]] {
    guard positions.count > 1 else { return [positions] }
    var pairing = Pairing(records: records)
    let copies: [Group] = pairing.joiningCopies(positions.sorted { Viewing.isOlder(records[$0], than: records[$1]) })
    pairing.pairByDay(pairing.joiningSittings(copies.filter { $0.days != nil }))
    pairing.joinOutdatedCopies()
    let vague: [Group] = copies.filter { $0.days == nil }
    for group in vague.sorted(by: { pairing.turn(of: $0) < pairing.turn(of: $1) }) { pairing.place(vague: group) }
    return pairing.groups.map(\.members)
  }

  /// Two titles of an entry may each have the same record, and two machines each one part of a play that was resumed.
  private func joiningCopies(_ positions: [Int]) -> [Group] {
    var found: [Group] = []
    var byOrigin: [Origin: Int] = [:]
    var byID: [RecordID: Int] = [:]
    for position in positions {
      let record: Viewing = records[position]
      let origin: Origin? = if record.isByHand { nil } else { record.origin }
      let group = Group(members: [position], voices: record.voices, days: record.evenings, seconds: record.clockTime)
      var index: Int = origin.flatMap { byOrigin[$0] } ?? byID[record.id] ?? found.count
      if index == found.count, origin?.mayBeResumed == true, let instant = record.usableInstant {
        let resumed: Int? = found.firstIndex { earlier in
          guard earlier.voices == group.voices, let start = records[earlier.members[0]].usableInstant else {
            return false
          }
          return Origin.isOneSitting(instant, start, toldBy: record.witness)
        }
        index = resumed ?? index
      }
      if index == found.count { found.append(group) } else { found[index].add(group) }
      if let origin { byOrigin[origin] = index }
      byID[record.id] = index
    }
    return found
  }

  /// Two instants that are close are one sitting, even if they were imported in zones that put them on two days.
  private func joiningSittings(_ dated: [Group]) -> [Group] {
    var sittings: [Group] = []
    var open: Int = 0
    for group in dated.filter({ $0.seconds != nil }).sorted(by: { $0.seconds ?? 0 < $1.seconds ?? 0 }) {
      let earliest: Int = (group.seconds ?? 0) - Self.longestSitting
      while open < sittings.count && sittings[open].seconds ?? 0 < earliest { open += 1 }
      guard let index = sittings[open...].firstIndex(where: { $0.voices.isDisjoint(with: group.voices) }),
        let days = sittings[index].days, let own = group.days
      else {
        sittings.append(group)
        continue
      }
      sittings[index].add(group)
      sittings[index].days = min(days.lowerBound, own.lowerBound)...max(days.upperBound, own.upperBound)
    }
    return dated.filter { $0.seconds == nil } + sittings
  }

  /// Each takes the earliest viewing that it can be, which leaves the most for those after it.
  private mutating func pairByDay(_ dated: [Group]) {
    let spans: [(days: ClosedRange<Day>, group: Group)] = dated.compactMap { group in group.days.map { ($0, group) } }
    var open: Int = 0
    for (days, group) in spans.sorted(by: { Self.order(of: $0.days) < Self.order(of: $1.days) }) {
      let earliest: Day = days.upperBound.adding(days: -3)
      while let last = groups[safe: open]?.days?.upperBound, last < earliest { open += 1 }
      let found: Int? = groups[open...].firstIndex {
        $0.days?.overlaps(days) == true && $0.voices.isDisjoint(with: group.voices)
      }
      guard let found else {
        groups.append(group)
        continue
      }
      groups[found].add(group)
      groups[found].days = groups[found].days?.clamped(to: days)
    }
  }

  /// Blossom's CSV may be from before a day was corrected. Its record on the old day is then of the viewing that moved.
  private mutating func joinOutdatedCopies() {
    for index in groups.indices.reversed() {
      let copy: Group = groups[index]
      let record: Viewing = records[copy.members[0]]
      guard record.isAsCSVGaveIt, copy.voices.count == 1 else { continue }
      let moved: Int? = groups.firstIndex { group in
        group.voices.isDisjoint(with: copy.voices) && group.members.contains { records[$0].wasFormerly(on: record.day) }
      }
      guard let moved else { continue }
      groups[moved].add(copy)
      groups.remove(at: index)
    }
  }

  private static func order(of days: ClosedRange<Day>) -> (Day, Day) { (days.upperBound, days.lowerBound) }

  /// Counts come last and in rising order, since they only make up the number.
  private func turn(of vague: Group) -> Int { records[vague.members[0]].origin?.leastCount ?? 0 }

  /// A record with no real day tells of a viewing that is known already, if there is one that it can be.
  private mutating func place(vague: Group) {
    let record: Viewing = records[vague.members[0]]
    guard groups.count >= record.origin?.leastCount ?? 1 else { return groups.append(vague) }
    let possible: [Int] = groups.indices.filter { mayBe(record, groups[$0]) }
    let free: [Int] = possible.filter { groups[$0].voices.isDisjoint(with: vague.voices) }
    // An estimate is the day of logging, which comes after the viewing.
    let before: Int? = record.day.flatMap { day in free.last { groups[$0].days?.lowerBound ?? day <= day } }
    guard possible.count >= record.origin?.leastCount ?? 1, let index = before ?? free.last else {
      return groups.append(vague)
    }
    groups[index].add(vague)
  }

  private func mayBe(_ vague: Viewing, _ group: Group) -> Bool {
    let others: [Viewing] = group.members.map { records[$0] }
    guard let days = group.days else {
      let isApart = (others + [vague]).contains { $0.edited.contains(.day) }
      return others.allSatisfy { $0.rewatch == vague.rewatch && (!isApart || $0.day == vague.day) }
    }
    guard !vague.edited.contains(.day), vague.rewatch ?? days.upperBound <= days.upperBound else { return false }
    if let estimate = vague.day, others.allSatisfy(\.isByHand), days.lowerBound > estimate.adding(days: 1) {
      return false
    }
    guard others.allSatisfy({ Viewing.isOlder(vague, than: $0) }) else {
      // Someone who logs an unknown day beside a known one means another time.
      let isBeside = others.contains { $0.header.title == vague.header.title }
      return !(vague.isByHand || vague.origin == nil && !vague.isDayEstimated && isBeside)
    }
    // What was watched after it was told is a rewatch.
    let toldOn = Day(secondsSince1970: Int(vague.header.moment.timeIntervalSince1970))
    return days.lowerBound < toldOn.adding(days: -1)
  }
}

extension Viewing {
  /// In seconds since 1970. Nil if its day was typed, here or on a tracker.
  var clockTime: Int? { usableInstant?.seconds }

  fileprivate var voice: Pairing.Voice { origin.map { .witness($0.witness, $0.form) } ?? .title(header.title) }

  /// What store 2 logged by hand is also in the voice of the machine that it was logged on.
  fileprivate var voices: Set<Pairing.Voice> {
    guard witness == nil, let hand = source?.hand else { return [voice] }
    return [voice, .witness(hand, .byHand)]
  }

  /// It is from Blossom's CSV, and on the day that that had.
  var isAsCSVGaveIt: Bool { witness == Origin.blossomCSV && !edited.contains(.day) }

  /// The days that it may share with another witness's record. Nil if it is vague.
  fileprivate var evenings: ClosedRange<Day>? {
    guard let day, !isDayEstimated else { return nil }
    return usableInstant?.evenings(on: day) ?? day...day
  }

  fileprivate var usableInstant: Instant? {
    guard !isVague, !edited.contains(.day), let instant, !instant.isBareDay, let day else { return nil }
    // Someone may have changed the day in an export.
    return if abs(day.days(until: instant.day)) <= 2 { instant } else { nil }
  }
}
