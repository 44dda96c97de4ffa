import Platform

/// The time zone that the user lives in, as far as this machine shows it.
enum UsersZone {
  /// A test sets this, since the real zone belongs to the whole process. 0 stands for a server.
  @TaskLocal static var simulatedOffset: Int?

  /// Servers keep UTC wherever their users live. The places that live by that time have other names for it.
  private static let isServer: Bool = {
    let now = CalendarTime(localAt: Date())
    return now.offset == 0 && !["GMT", "WET", "+00"].contains(now.zoneName)
  }()

  /// In seconds ahead of GMT. Nil on a server.
  static func offset(at seconds: Int) -> Int? {
    if let simulatedOffset {
      return if simulatedOffset == 0 { nil } else { simulatedOffset }
    }
    guard !isServer else { return nil }
    return CalendarTime(localAt: Date(timeIntervalSince1970: Double(seconds))).offset
  }
}
