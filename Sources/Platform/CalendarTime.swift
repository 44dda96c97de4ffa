import Glibc

/// A date and a time of day, with no zone. It asks the C library, since Foundation's core knows only GMT.
package struct CalendarTime {
  private var parts: tm = .init()

  /// The user's date and time at that moment.
  package init(localAt moment: Date) {
    var seconds = time_t(moment.timeIntervalSince1970.rounded(.down).clamped(0, 2e11))
    localtime_r(&seconds, &parts)
  }

  /// Midnight. A day outside the month carries over: 32 January is 1 February.
  package init(year: Int, month: Int, day: Int) {
    parts.tm_year = Int32(clamping: year - 1900)
    parts.tm_mon = Int32(clamping: month - 1)
    parts.tm_mday = Int32(clamping: day)
    timegm(&parts)
  }

  package var year: Int { Int(parts.tm_year) + 1900 }
  package var month: Int { Int(parts.tm_mon) + 1 }
  package var day: Int { Int(parts.tm_mday) }
  package var hour: Int { Int(parts.tm_hour) }
  package var minute: Int { Int(parts.tm_min) }
  package var second: Int { Int(parts.tm_sec) }

  /// For the user's time, how many seconds it is ahead of GMT.
  package var offset: Int { parts.tm_gmtoff }

  /// For the user's time, such as `CET`.
  package var zoneName: String { parts.tm_zone.map { String(cString: $0) } ?? "" }

  /// The seconds since 1970, if this is the time in GMT.
  package var secondsSince1970: Int {
    var parts: tm = parts
    return timegm(&parts)
  }

  /// The moment at which the user's clock shows this time.
  package var localMoment: Date {
    var parts: tm = parts
    parts.tm_isdst = -1
    return Date(timeIntervalSince1970: Double(mktime(&parts)))
  }
}
