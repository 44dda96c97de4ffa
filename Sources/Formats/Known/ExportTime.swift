import Catalog
import Library
import Platform

/// When a known format says that something happened.
struct ExportTime {
  /// Where the user is.
  let day: Day
  /// Nil if the file gives only a day.
  let instant: Instant?

  /// Sorts times, the earliest first.
  var order: (Day, Int) { (day, instant?.seconds ?? 0) }

  /// Nil also for the midnight that stands for a bare day.
  var moment: Date? {
    guard let instant, !instant.isBareDay else { return nil }
    return Date(timeIntervalSince1970: Double(instant.seconds))
  }

  /// `text` is the whole cell, whose date has been read as `written`. A time in it is UTC unless it names its offset.
  init(_ written: Day, timeIn text: String) {
    // The C library is not asked about times before 1970, which only a day of release stands for.
    guard let seconds = Self.secondsIntoDay(in: text), written.year >= 1970 else {
      self.init(written)
      return
    }
    let midnight: Int = CalendarTime(year: written.year, month: written.month, day: written.day).secondsSince1970
    self.init(Date(timeIntervalSince1970: Double(midnight + seconds)))
  }

  init(_ day: Day) {
    self.day = day
    instant = nil
  }

  init(_ moment: Date) {
    let instant = Instant(moment)
    day = instant.day
    self.instant = instant
  }

  /// Reads `20:15`, `20:15:30.123+02:00` and `8:15:30 PM`, or a spreadsheet's fraction of a day.
  static func secondsIntoDay(in text: String) -> Int? {
    let bytes = Bytes(text.utf8.prefix(64))
    guard let colon = bytes.firstIndex(of: UInt8(ascii: ":")) else {
      guard let number = CellValue.number(text), number > 0, number < 100_000, number != number.rounded() else {
        return nil
      }
      return Int((number.truncatingRemainder(dividingBy: 1) * 86_400).rounded())
    }
    let hourLength = bytes[..<colon].suffix(2).reversed().prefix(while: \.isDigit).count
    var rest: ArraySlice<UInt8> = bytes[(colon - hourLength)...]
    guard var hour = takeNumber(from: &rest), let minute = takeNumber(from: &rest) else { return nil }
    var second = 0
    if rest.first == UInt8(ascii: ":") { second = takeNumber(from: &rest) ?? 0 }
    let ending: ArraySlice<UInt8> = rest.drop { $0.isDigit || $0 == UInt8(ascii: ".") || $0 == UInt8(ascii: ",") }
    let letters: Bytes = ending.map { $0 | 0x20 }.filter(\.isLowercaseLetter)
    if letters.starts(with: "am".utf8) { hour %= 12 }
    if letters.starts(with: "pm".utf8) { hour = hour % 12 + 12 }
    return hour * 3600 + minute * 60 + second - offset(in: ending)
  }

  private static func offset(in ending: ArraySlice<UInt8>) -> Int {
    guard let sign = ending.firstIndex(where: "+-".utf8.contains) else { return 0 }
    var rest: ArraySlice<UInt8> = ending[sign...].dropFirst()
    let hours: Int = takeNumber(from: &rest) ?? 0
    let minutes: Int = takeNumber(from: &rest) ?? 0
    let seconds: Int = hours * 3600 + minutes * 60
    return ending[sign] == UInt8(ascii: "-") ? -seconds : seconds
  }

  /// One or two digits, perhaps after a colon.
  private static func takeNumber(from rest: inout ArraySlice<UInt8>) -> Int? {
    if rest.first == UInt8(ascii: ":") { rest.removeFirst() }
    let digits: ArraySlice<UInt8> = rest.prefix(2).prefix(while: \.isDigit)
    guard !digits.isEmpty else { return nil }
    rest.removeFirst(digits.count)
    return digits.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
  }
}

extension ImportedViewing {
  init(at time: ExportTime?, of episode: ExportEpisode? = nil) {
    self.init(day: time?.day, episode: episode?.reference)
    instant = time?.instant
    episodeName = episode?.name
    formerEpisode = episode?.former
  }

  /// One that is empty or too long counts as none.
  mutating func setOwnID(_ id: String) {
    if !id.isEmpty && id.utf8.count <= Origin.lengthLimit { ownID = id }
  }
}
