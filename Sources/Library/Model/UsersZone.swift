import Platform

/// The time zone that the user lives in, as far as this machine shows it.
enum UsersZone {
  /// A test sets this, since the real zone belongs to the whole process. 0 stands for a server.
  @TaskLocal static var simulatedOffset: Int?

  /// Servers keep GMT all year wherever their users live. London keeps it only in winter.
  private static let isServer: Bool = [0.0, 182.0].allSatisfy { days in
    CalendarTime(localAt: Date() + days * 86_400).offset == 0
  }

  /// In seconds ahead of GMT. Nil on a server.
  static func offset(at seconds: Int) -> Int? {
    if let simulatedOffset {
      return if simulatedOffset == 0 { nil } else { simulatedOffset }
    }
    guard !isServer else { return nil }
    return CalendarTime(localAt: Date(timeIntervalSince1970: Double(seconds))).offset
  }
}
