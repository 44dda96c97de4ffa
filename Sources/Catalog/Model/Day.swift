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
    // Every month has 28 days, which spares asking the calendar.
    guard day <= 28 || CalendarTime(year: year, month: month, day: day).day == day else { return nil }
    digits = Int32(year * 10_000 + month * 100 + day)
  }

  package init(localAt moment: Date) { self.init(CalendarTime(localAt: moment)) }

  /// The day in GMT, for a time that a file or a record may hold.
  package init(secondsSince1970 seconds: Int) {
    self.init(CalendarTime(year: 1970, month: 1, day: 1 + seconds.clamped(0, 200_000_000_000) / 86_400))
  }

  private init(_ time: CalendarTime) {
    digits = Int32(time.year.clamped(0, 101_900) * 10_000 + time.month * 100 + time.day)
  }

  /// The moment at which this day begins where the user is.
  package var localStart: Date { midnight.localMoment }

  package func adding(days: Int) -> Day { Day(CalendarTime(year: year, month: month, day: day + days)) }

  package func days(until other: Day) -> Int { other.daysSince1970 - daysSince1970 }

  /// In English, and in small letters.
  package static let monthNames: [String] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
  ]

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
    // By bytes, since a long show has hundreds of days to read each time that it is marked.
    var rest: Substring.UTF8View = text[...].utf8
    guard let year = Self.takeNumber(from: &rest, digits: 4...4), rest.popFirst() == UInt8(ascii: "-"),
      let month = Self.takeNumber(from: &rest, digits: 1...2), rest.popFirst() == UInt8(ascii: "-"),
      let day = Self.takeNumber(from: &rest, digits: 1...2),
      rest.isEmpty || rest.first == UInt8(ascii: "T") || rest.first == UInt8(ascii: " ")
    else { return nil }
    self.init(year: year, month: month, day: day)
  }

  public var description: String {
    String(unsafeUninitializedCapacity: 10) { bytes in
      var rest = Int(digits)
      for place in (0..<10).reversed() {
        if place == 4 || place == 7 {
          bytes[place] = UInt8(ascii: "-")
        } else {
          bytes[place] = UInt8(ascii: "0") + UInt8(rest % 10)
          rest /= 10
        }
      }
      return 10
    }
  }

  private static func takeNumber(from bytes: inout Substring.UTF8View, digits: ClosedRange<Int>) -> Int? {
    var number: Int = 0
    var count: Int = 0
    while count < digits.upperBound, let byte = bytes.first, (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte) {
      number = number * 10 + Int(byte - UInt8(ascii: "0"))
      count += 1
      bytes = bytes.dropFirst()
    }
    guard digits.contains(count) else { return nil }
    return number
  }
}
