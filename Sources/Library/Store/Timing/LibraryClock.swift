import Platform

/// The library's clock during one transaction. A time is milliseconds since 1970 above a 16-bit count.
///
/// It has two hands. `count` orders this store's writes, so it never goes back. `time` orders changes between
/// libraries, so it follows the date, and returns to it once a wrong date has been put right.
struct LibraryClock {
  /// The clock stays below this until long after any date that it can be given, and has room to go on from it.
  static let latestTime: Int = 8_000_000_000_000_000_000
  /// Clocks that differ by less than this are all taken to be right.
  private static let tolerance: Int = (10 * 60 * 1000) << 16
  /// A clock that is set for the wrong time zone is out by no more than this, which is soon over without a leap.
  private static let longestWait: Int = (26 * 3600 * 1000) << 16
  /// Eight years, which is more than most wrong dates are out by.
  private static let leap: Int = (8 * 365 * 86_400 * 1000) << 16
  private static let mostLeaps: Int = 4
  /// The year 2100, in milliseconds. Other libraries would refuse a time much past it as damage, and go on doing so.
  private static let latestDate: Double = 4.1e12

  var count: Int
  /// The time before the transaction's first write.
  let start: Int
  /// How far the count is ahead of the time.
  private let lead: Int

  init(savedCount: Int, savedTime: Int, now: Date) {
    let present: Int = Self.time(at: now)
    start = if savedTime > present + Self.tolerance { present } else { max(savedTime, present) }
    count = max(savedCount, start)
    lead = count - start
  }

  var time: Int { count - lead }

  /// A time before anything that really came after this one, in any library whose date is right.
  static func earliestDoubt(of time: Int) -> Int { max(0, time) - longestWait }

  /// The latest time that any machine whose date is right can show at this moment.
  static func latestRightTime(at moment: Date) -> Int { time(at: moment) + longestWait }

  /// The first time after `limit` that lies whole leaps after `time`.
  static func leaping(_ time: Int, past limit: Int) -> Int { time + ((limit - time) / leap + 1) * leap }

  /// What a time may have been before it leapt, itself included.
  static func timesBeforeLeaps(of time: Int) -> [Int] { Array(stride(from: time, to: 0, by: -leap)) }

  static func time(at moment: Date) -> Int {
    Int((moment.timeIntervalSince1970 * 1000).clamped(0, latestDate)) << 16
  }

  /// The time for an edit of a record that was last written at `earlier`. It is later, whatever the clocks say.
  ///
  /// If that record was written under a wrong date, every library leaps over it by the same whole number of years. So
  /// their edits of it keep the order in which they were really made.
  func time(after earlier: Int) -> Int {
    let next: Int = min(earlier, .max - 1) + 1
    for leaps in 0...Self.mostLeaps {
      let (candidate, overflows) = time.addingReportingOverflow(leaps * Self.leap)
      if !overflows && candidate > earlier - Self.longestWait { return max(candidate, next) }
    }
    return next
  }
}
