import Catalog
import Platform

/// The instant that a witness gave for a viewing, and the time zones in which it has been imported.
package struct Instant: Hashable, Sendable {
  /// In seconds ahead of GMT, from the westernmost zone to the easternmost.
  package static let offsets: ClosedRange<Int> = (-12 * 3600)...(14 * 3600)
  package static let possibleSeconds: ClosedRange<Int> = 0...200_000_000_000
  /// Until this long after midnight, it is still the evening before.
  private static let smallHours: Int = 6 * 3600

  /// Since 1970.
  package let seconds: Int
  /// Both are 0 if it has no zone.
  let leastOffset: Int
  let mostOffset: Int
  /// False if only servers have imported it, whose clocks say nothing of where the user was.
  let hasZone: Bool

  package init(seconds: Int, offsets: [Int]) {
    let possible: [Int] = offsets.map { $0.clamped(Self.offsets.lowerBound, Self.offsets.upperBound) }
    self.seconds = seconds.clamped(Self.possibleSeconds.lowerBound, Self.possibleSeconds.upperBound)
    leastOffset = possible.min() ?? 0
    mostOffset = possible.max() ?? 0
    hasZone = !possible.isEmpty
  }

  /// In the user's time zone.
  package init(_ moment: Date) {
    let seconds = Int(moment.timeIntervalSince1970.rounded(.down).clamped(0, 2e11))
    self.init(seconds: seconds, offsets: UsersZone.offset(at: seconds).map { [$0] } ?? [])
  }

  /// Trackers write midnight in GMT for a day with no time.
  package var isBareDay: Bool { seconds % 86_400 == 0 }

  package var day: Day { Day(secondsSince1970: isBareDay ? seconds : seconds + leastOffset) }

  var dayInGMT: Day { Day(secondsSince1970: seconds) }

  /// The westernmost and the easternmost, each once.
  package var knownOffsets: [Int] {
    guard hasZone else { return [] }
    return if leastOffset == mostOffset { [leastOffset] } else { [leastOffset, mostOffset] }
  }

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
    Instant(seconds: seconds, offsets: knownOffsets + other.knownOffsets)
  }

  /// As if it had also been imported where it falls on this day.
  func including(_ day: Day) -> Instant {
    guard !isBareDay, !evenings.contains(day) else { return self }
    let midnight: Int = CalendarTime(year: day.year, month: day.month, day: day.day).secondsSince1970
    let offset: Int = if midnight > seconds + mostOffset { midnight - seconds } else { midnight + 86_399 - seconds }
    return Instant(seconds: seconds, offsets: [leastOffset, mostOffset, offset])
  }
}
