import Catalog
import Library
import Platform

/// Remembers the dates of one import, since most files have the same few days again and again.
struct DateCache {
  private static let limit: Int = 10_000

  private var writtenDates: [String: WrittenDate] = [:]
  private var dayStarts: [Day: Date] = [:]

  mutating func writtenDate(_ text: String) -> WrittenDate? {
    if text.utf8.dropFirst(4).first == UInt8(ascii: "-"), let day = Day(text), ImportRow.years.contains(day.year) {
      return .certain(day, proving: nil)
    }
    let written: WrittenDate? = writtenDates[text] ?? WrittenDate(text)
    if writtenDates.count < Self.limit { writtenDates[text] = written }
    return written
  }

  /// Nil for what is no date, which the user is told. `order` is asked only of a date that could be read either way.
  mutating func day(
    _ text: String, at place: ImportReport.Place, telling log: ReadingLog, order: () -> WrittenDate.Order?
  ) throws(FileError) -> Day? {
    switch writtenDate(text) {
    case .certain(let day, _):
      return day
    case .either(let dayFirst, let monthFirst):
      guard let order = order() else { throw .ambiguousDate(text, file: log.member, line: place.number) }
      return if order == .dayFirst { dayFirst } else { monthFirst }
    case nil:
      log.leaveOut(text, at: place, expected: "a date")
      return nil
    }
  }

  /// The day's local start. Working it out is slow, since the C library looks at the time zone's file each time.
  mutating func start(of day: Day) -> Date {
    let start: Date = dayStarts[day] ?? day.localStart
    dayStarts[day] = start
    return start
  }
}
