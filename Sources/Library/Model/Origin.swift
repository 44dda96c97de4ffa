import Catalog
import Platform

/// Who told of a viewing, and under which id. The same origin again is the same record.
package struct Origin: Hashable, Sendable {
  /// How the id came about. A witness that gives none gets one from what it said, which no time zone changes.
  enum Form: Hashable {
    /// Logged in Blossom, where the record's own id is enough.
    case byHand
    case ownID, fromInstant, fromDay
    /// It says only that there were at least so many viewings.
    case atLeast
  }

  /// A person's own table or list. All such files count as one witness.
  package static let ownFile: String = "own file"
  package static let blossomCSV: String = "blossom csv"
  /// These have a row for each time that a player was started, so a viewing's instant moves when it is resumed.
  private static let playerLogs: Set<String> = ["netflix", "prime video"]
  /// In bytes, for the witness and for the id.
  package static let lengthLimit: Int = 200

  /// Such as `trakt`, or `hand` and a mark of the machine.
  package let witness: String
  package let id: String?

  package init(witness: String, id: String?) {
    self.witness = witness
    self.id = id
  }

  init(witness: String, ownID: String) {
    let looksMadeUp = ownID.utf8.first.map("@~#=".utf8.contains) ?? false
    self.init(witness: witness, id: looksMadeUp ? "=" + ownID : ownID)
  }

  init(witness: String, content: String, hasInstant: Bool) {
    self.init(witness: witness, id: (hasInstant ? "@" : "~") + String(content.stableHash, radix: 36))
  }

  /// `part` tells an episode from the others.
  init(witness: String, atLeast count: Int, part: String?) {
    self.init(witness: witness, id: "#\(count)" + (part.map { " " + $0 } ?? ""))
  }

  var form: Form {
    switch id?.utf8.first {
    case nil: .byHand
    case UInt8(ascii: "@"): .fromInstant
    case UInt8(ascii: "~"): .fromDay
    case UInt8(ascii: "#"): .atLeast
    default: .ownID
    }
  }

  var mayBeResumed: Bool { form == .fromInstant && Self.playerLogs.contains(witness) }

  /// Nil for any other form than `atLeast`.
  var leastCount: Int? {
    guard form == .atLeast, let digits = id?.dropFirst().prefix(while: \.isNumber) else { return nil }
    return Int(digits) ?? 1
  }

  /// Whether a later file from this witness is a newer version of the earlier one.
  static func corrects(witness: String?) -> Bool { witness != nil && witness != ownFile && witness != blossomCSV }
}

/// The instant that a witness gave for a viewing, and the time zones in which it has been imported.
package struct Instant: Hashable, Sendable {
  /// In seconds ahead of GMT, from the westernmost zone to the easternmost.
  package static let offsets: ClosedRange<Int> = (-12 * 3600)...(14 * 3600)
  package static let possibleSeconds: ClosedRange<Int> = 0...200_000_000_000
  /// A play that is resumed within this many seconds is still the same viewing.
  package static let longestPause: Int = 20 * 3600
  /// Until this long after midnight, it is still the evening before.
  private static let smallHours: Int = 6 * 3600

  /// Since 1970.
  package let seconds: Int
  package private(set) var leastOffset: Int
  package private(set) var mostOffset: Int

  package init(seconds: Int, offsets: [Int]) {
    let possible: [Int] = offsets.map { $0.clamped(Self.offsets.lowerBound, Self.offsets.upperBound) }
    self.seconds = seconds.clamped(Self.possibleSeconds.lowerBound, Self.possibleSeconds.upperBound)
    leastOffset = possible.min() ?? 0
    mostOffset = possible.max() ?? 0
  }

  /// In the user's time zone.
  package init(_ moment: Date) {
    let seconds = Int(moment.timeIntervalSince1970.rounded(.down).clamped(0, 2e11))
    self.init(seconds: seconds, offsets: [CalendarTime(localAt: moment).offset])
  }

  /// Trackers write midnight in GMT for a day with no time.
  package var isBareDay: Bool { seconds % 86_400 == 0 }

  package var day: Day { Day(secondsSince1970: isBareDay ? seconds : seconds + leastOffset) }

  /// The days that a person may have meant by it.
  var evenings: ClosedRange<Day> {
    Day(secondsSince1970: seconds + leastOffset - Self.smallHours)...Day(secondsSince1970: seconds + mostOffset)
  }

  /// As `evenings`, for a record on this day. Servers keep GMT wherever their users live, so an import there does not
  /// stretch an evening in the Americas into the next day.
  func evenings(on day: Day) -> ClosedRange<Day> {
    let last: Day = if mostOffset == 0 { day } else { max(day, evenings.upperBound) }
    return min(day, evenings.lowerBound)...last
  }

  /// The days that it falls on anywhere.
  var possibleDays: [Day] {
    [Self.offsets.lowerBound, 0, Self.offsets.upperBound].map { Day(secondsSince1970: seconds + $0) }.uniqued { $0 }
  }

  func including(_ other: Instant) -> Instant {
    Instant(seconds: seconds, offsets: [leastOffset, mostOffset, other.leastOffset, other.mostOffset])
  }

  /// As if it had also been imported where it falls on this day.
  func including(_ day: Day) -> Instant {
    guard !isBareDay, !evenings.contains(day) else { return self }
    let midnight: Int = CalendarTime(year: day.year, month: day.month, day: day.day).secondsSince1970
    let offset: Int = if midnight > seconds + mostOffset { midnight - seconds } else { midnight + 86_399 - seconds }
    return Instant(seconds: seconds, offsets: [leastOffset, mostOffset, offset])
  }
}

/// The parts of a viewing that the user has set here, and that no file may correct.
package struct EditedParts: OptionSet, Hashable, Sendable {
  package static let day: EditedParts = .init(rawValue: 1)
  package static let rating: EditedParts = .init(rawValue: 2)
  package static let note: EditedParts = .init(rawValue: 4)
  /// Its episode's id follows from its numbers, and did not come from its witness.
  package static let episode: EditedParts = .init(rawValue: 8)

  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }
}
