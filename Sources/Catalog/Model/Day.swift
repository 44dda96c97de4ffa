import Platform

/// A date on the calendar, with no time and no zone. As text it is `2024-03-01`.
public struct Day: Hashable, Comparable, Sendable {
  /// As the number 20240301, which is small and sorts by date.
  private let digits: Int32

  public var year: Int { Int(digits) / 10_000 }
  public var month: Int { Int(digits) / 100 % 100 }
  public var day: Int { Int(digits) % 100 }

  /// Nil unless the calendar has such a day.
  public init?(year: Int, month: Int, day: Int) {
    guard (1...9999).contains(year), (1...12).contains(month), (1...31).contains(day) else { return nil }
    let time = CalendarTime(year: year, month: month, day: day)
    guard time.day == day else { return nil }
    self.init(time)
  }

  package init(localAt moment: Date) { self.init(CalendarTime(localAt: moment)) }

  private init(_ time: CalendarTime) {
    digits = Int32(time.year.clamped(0, 101_900) * 10_000 + time.month * 100 + time.day)
  }

  /// The moment at which this day begins where the user is.
  package var localStart: Date { midnight.localMoment }

  package func adding(days: Int) -> Day { Day(CalendarTime(year: year, month: month, day: day + days)) }

  package func days(until other: Day) -> Int { other.daysSince1970 - daysSince1970 }

  /// 0 is Sunday.
  package var weekday: Int { (daysSince1970 % 7 + 11) % 7 }

  public static func < (left: Day, right: Day) -> Bool {
    left.digits < right.digits
  }

  private var midnight: CalendarTime { CalendarTime(year: year, month: month, day: day) }

  private var daysSince1970: Int { midnight.secondsSince1970 / 86_400 }
}

extension Day: CodedAsText {
  /// Reads `2024-03-01`, alone or at the start of a timestamp.
  public init?(_ text: String) {
    let parts: [Substring] = text.prefix { $0 != "T" && $0 != " " }.split(separator: "-")
    guard parts.count == 3, parts[0].count == 4, let year = Int(parts[0]), let month = Int(parts[1]),
      let day = Int(parts[2])
    else { return nil }
    self.init(year: year, month: month, day: day)
  }

  public var description: String {
    "\(String(10_000 + year).suffix(4))-\(String(100 + month).suffix(2))-\(String(100 + day).suffix(2))"
  }
}
