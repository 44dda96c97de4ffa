import Catalog
import Platform

/// The day of a viewing as the user types it: `2026-03-14`, `today`, `yesterday`, a weekday or `unknown`.
package struct TypedDay: Hashable, Sendable {
  package struct Fault: Error, Equatable, CustomStringConvertible {
    package let description: String
  }

  private static let weekdays: [String] = [
    "sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday",
  ]
  /// An earlier year is a slip of the finger.
  private static let firstYear: Int = 1880

  /// Nil if it is unknown.
  package let day: Day?

  package init(_ day: Day?) { self.day = day }

  /// A weekday is the last such day before today.
  package init(_ text: String, today: Day) throws(Fault) {
    let word: String = text.folded.singleLine.trimmed
    let weekday: Substring = word.trimmingPrefix("last ")
    switch word {
    case "today": day = today
    case "yesterday": day = today.adding(days: -1)
    case "unknown": day = nil
    default:
      if weekday.count >= 3, let index = Self.weekdays.firstIndex(where: { $0.hasPrefix(weekday) }) {
        let daysAgo: Int = (today.weekday - index + 6) % 7 + 1
        day = today.adding(days: -daysAgo)
      } else {
        day = try Self.date(word, typed: text, today: today)
      }
    }
  }

  private static func date(_ word: String, typed: String, today: Day) throws(Fault) -> Day {
    let parts: [Substring] = word.split(omittingEmptySubsequences: false) { "-/.".contains($0) }
    let numbers: [Int] = parts.compactMap { UInt16($0).map(Int.init) }
    guard parts.count == 3, numbers.count == 3, parts[0].count == 4 else {
      throw Fault(description: "\(typed.quoted) is not a day. Use \(today), today, yesterday, a weekday or unknown.")
    }
    guard let day = Day(year: numbers[0], month: numbers[1], day: numbers[2]) else {
      throw Fault(description: "There is no such day as \(typed.trimmed.quoted). The order is year, month, day.")
    }
    guard day <= today else { throw Fault(description: "\(day) is in the future. Today is \(today).") }
    guard day.year >= firstYear else { throw Fault(description: "\(day) is before there were films. Check the year.") }
    return day
  }
}
