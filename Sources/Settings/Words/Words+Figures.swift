import Catalog
import Platform

/// Days, times and numbers.
extension Words {
  package static func daysToGo(_ days: Int) -> String {
    switch days {
    case 0: "today"
    case 1: "tomorrow"
    default: "in \(days) days"
    }
  }

  package static func age(_ seconds: TimeInterval) -> String {
    let minutes = max(1, Int(seconds.clamped(0, 1e9)) / 60)
    switch minutes {
    case ..<60: return "\(minutes) min old"
    case ..<(48 * 60): return "\(minutes / 60) h old"
    default: return "\(minutes / 1440) days old"
    }
  }

  /// Such as `Fri 1 Mar 2024`. The year is left out when it is `today`'s.
  package static func date(_ day: Day, withWeekday: Bool = false, today: Day? = nil) -> String {
    var text = "\(day.day) \(month(day))"
    if withWeekday { text = "\(weekday(day)) \(text)" }
    if day.year != today?.year { text += " \(day.year)" }
    return text
  }

  package static func month(_ day: Day) -> String {
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"][day.month - 1]
  }

  package static func weekday(_ day: Day) -> String { ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"][day.weekday] }

  /// Such as `14:05`, where the user is.
  package static func time(_ moment: Date) -> String {
    let time = CalendarTime(localAt: moment)
    return "\(twoDigits(time.hour)):\(twoDigits(time.minute))"
  }

  package static func elapsed(seconds: Int) -> String {
    guard seconds >= 3600 else { return "\(seconds / 60):\(twoDigits(seconds % 60))" }
    return "\(seconds / 3600):\(twoDigits(seconds / 60 % 60)):\(twoDigits(seconds % 60))"
  }

  package static func runtime(minutes: Int) -> String {
    guard minutes >= 60 else { return "\(minutes) min" }
    return "\(minutes / 60) h \(twoDigits(minutes % 60))"
  }

  package static func score(_ rating: Double) -> String {
    let tenths = Int((rating.clamped(0, 10) * 10).rounded())
    return "\(tenths / 10).\(tenths % 10)"
  }

  /// Such as `12,345`.
  static func figure(_ number: Int) -> String {
    guard number >= 1000 else { return String(number) }
    return figure(number / 1000) + "," + String(1000 + number % 1000).dropFirst()
  }

  static func figure(_ number: Int, _ noun: String) -> String {
    if number == 1 { "1 \(noun)" } else { "\(figure(number)) \(noun)s" }
  }

  /// In at most four columns up to a million, such as `12k`.
  static func briefFigure(_ number: Int) -> String {
    if number < 10_000 { String(number) } else { "\(number / 1000)k" }
  }

  static func hours(_ minutes: Int) -> Int { (minutes + 30) / 60 }

  private static func twoDigits(_ number: Int) -> String { if number < 10 { "0\(number)" } else { "\(number)" } }
}
