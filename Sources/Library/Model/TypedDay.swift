import Catalog
import Platform

/// The day of a viewing as the user types it: `2026-03-14`, `14 Mar`, `3 days ago`, a weekday or `unknown`.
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

  /// A weekday is the last such day before today, and a day with no year the latest that has come.
  package init(_ text: String, today: Day) throws(Fault) {
    let word: String = text.folded.singleLine.trimmed
    let weekday: Substring = word.trimmingPrefix("last ")
    switch word {
    case "today": day = today
    case "yesterday", "last night": day = today.adding(days: -1)
    case "unknown": day = nil
    default:
      if weekday.count >= 3, let index = Self.weekdays.firstIndex(where: { $0.hasPrefix(weekday) }) {
        let daysAgo: Int = (today.weekday - index + 6) % 7 + 1
        day = today.adding(days: -daysAgo)
      } else if let daysAgo = Self.daysAgo(in: word) {
        day = today.adding(days: -daysAgo)
      } else {
        day = try Self.date(word, typed: text, today: today)
      }
    }
  }

  private static func daysAgo(in text: String) -> Int? {
    let words: [Substring] = text.split(separator: " ")
    let units: [Substring: Int] = ["day": 1, "days": 1, "week": 7, "weeks": 7]
    guard words.count == 3, words[2] == "ago", let unit = units[words[1]] else { return nil }
    let count: Int? = if words[0] == "a" { 1 } else { Int(words[0]) }
    guard let count, (0...5000).contains(count) else { return nil }
    return count * unit
  }

  /// The year, the month and the day. Numbers alone must come in that order, since any other is ambiguous.
  private static func numbers(in text: String, today: Day) -> [Int]? {
    var parts: [Substring] = text.split(omittingEmptySubsequences: false) { "-/.".contains($0) }
    let numbers: [Int] = parts.compactMap { UInt16($0).map(Int.init) }
    if parts.count == 3 && numbers.count == 3 { return if parts[0].count == 4 { numbers } else { nil } }
    parts = text.split { " ,-/.".contains($0) }
    func month(of word: Substring) -> Int? {
      Day.monthNames.firstIndex { word.count >= 3 && $0.hasPrefix(word) }.map { $0 + 1 }
    }
    guard let place = parts.firstIndex(where: { month(of: $0) != nil }), let month = month(of: parts.remove(at: place))
    else { return nil }
    let year: Int? = parts.firstIndex { $0.count == 4 && UInt16($0) != nil }.flatMap { Int(parts.remove(at: $0)) }
    guard let word = parts.only, ["", "st", "nd", "rd", "th"].contains(word.drop(while: \.isNumber)),
      let day = UInt8(word.prefix(while: \.isNumber)).map(Int.init)
    else { return nil }
    let hasCome = (month, day) <= (today.month, today.day)
    return [year ?? (hasCome ? today.year : today.year - 1), month, day]
  }

  private static func date(_ word: String, typed: String, today: Day) throws(Fault) -> Day {
    guard let numbers = numbers(in: word, today: today) else {
      throw Fault(description: "\(typed.quoted) is not a day. Use \(today), 14 Mar, monday, 3 days ago or unknown.")
    }
    guard let day = Day(year: numbers[0], month: numbers[1], day: numbers[2]) else {
      let advice: String = if word.contains(where: \.isLetter) { "" } else { " The order is year, month, day." }
      throw Fault(description: "There is no such day as \(typed.trimmed.quoted).\(advice)")
    }
    guard day <= today else { throw Fault(description: "\(day) is in the future. Today is \(today).") }
    guard day.year >= firstYear else { throw Fault(description: "\(day) is before there were films. Check the year.") }
    return day
  }
}
