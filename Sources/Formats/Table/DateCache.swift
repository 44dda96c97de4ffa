import Catalog
import Platform

/// Remembers the dates of one import, since most files have the same few days again and again.
struct DateCache {
  private static let limit: Int = 10_000

  private var writtenDates: [String: WrittenDate] = [:]
  private var dayStarts: [Day: Date] = [:]

  mutating func writtenDate(_ text: String) -> WrittenDate? {
    let written: WrittenDate? = writtenDates[text] ?? WrittenDate(text)
    if writtenDates.count < Self.limit { writtenDates[text] = written }
    return written
  }

  /// The day's local start. Working it out is slow, since the C library looks at the time zone's file each time.
  mutating func start(of day: Day) -> Date {
    let start: Date = dayStarts[day] ?? day.localStart
    dayStarts[day] = start
    return start
  }
}
