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
    var parts: tm = Self.parts(year: year, month: month, day: day)
    timegm(&parts)
    guard parts.tm_mday == day else { return nil }
    self.init(parts)
  }

  package init(localAt moment: Date) { self.init(tm(localAt: moment)) }

  private init(_ parts: tm) {
    digits = (parts.tm_year.clamped(-1900, 100_000) + 1900) * 10_000 + (parts.tm_mon + 1) * 100 + parts.tm_mday
  }

  /// The moment at which this day begins where the user is.
  package var localStart: Date {
    var parts: tm = Self.parts(year: year, month: month, day: day)
    parts.tm_isdst = -1
    return Date(timeIntervalSince1970: Double(mktime(&parts)))
  }

  package func adding(days: Int) -> Day {
    var parts: tm = Self.parts(year: year, month: month, day: day + days)
    timegm(&parts)
    return Day(parts)
  }

  package func days(until other: Day) -> Int { other.daysSince1970 - daysSince1970 }

  /// 0 is Sunday.
  package var weekday: Int { (daysSince1970 % 7 + 11) % 7 }

  public static func < (left: Day, right: Day) -> Bool {
    left.digits < right.digits
  }

  private var daysSince1970: Int {
    var parts: tm = Self.parts(year: year, month: month, day: day)
    return timegm(&parts) / 86_400
  }

  private static func parts(year: Int, month: Int, day: Int) -> tm {
    var parts: tm = tm()
    (parts.tm_year, parts.tm_mon, parts.tm_mday) = (Int32(year - 1900), Int32(month - 1), Int32(clamping: day))
    return parts
  }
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
