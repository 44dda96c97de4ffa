import Catalog
import Platform

/// What a workbook's numbers stand for. A date is a count of days, and only its style says so.
struct NumberFormats {
  private enum Meaning { case number, date, time, percentage }

  /// By the style's number.
  private var meanings: [Meaning] = []
  private let dayZero: Day?

  init(styles: Bytes?, countsFrom1904: Bool) throws(FileError) {
    dayZero = if countsFrom1904 { Day(year: 1904, month: 1, day: 1) } else { Day(year: 1899, month: 12, day: 30) }
    guard let styles else { return }
    var codes: [Int: String] = [:]
    var used: [Int] = []
    let isWhole = XMLReading.read(styles, textLimit: 0) { path, attributes in
      let id: Int = attributes["numFmtId"].flatMap { Int($0) } ?? 0
      if path.suffix(2) == ["numFmts", "numFmt"] { codes[id] = attributes["formatCode"] }
      if path.suffix(2) == ["cellXfs", "xf"] { used.append(id) }
      return true
    } end: { _, _ in
      true
    }
    guard isWhole else { throw .brokenSpreadsheet }
    let own: [Int: Meaning] = codes.mapValues(Self.meaning(ofCode:))
    meanings = used.map { own[$0] ?? Self.meaning(ofBuiltIn: $0) }
  }

  func show(_ written: String, inStyle style: Int) -> String {
    guard let number = Double(written), (0..<3_000_000).contains(number) else { return written }
    let seconds = Int((number * 86_400).rounded())
    switch meanings[safe: style] ?? .number {
    case .number:
      return if number == number.rounded() { String(Int(number)) } else { written }
    case .percentage:
      return "\(Int((number * 100).rounded()))%"
    case .time:
      return Self.clock(seconds)
    case .date:
      // A year that was typed into a column of dates is still a year.
      guard number > 2200, let day = dayZero?.adding(days: seconds / 86_400) else { return written }
      return if seconds % 86_400 == 0 { day.description } else { "\(day) \(Self.clock(seconds % 86_400))" }
    }
  }

  private static func clock(_ seconds: Int) -> String {
    [seconds / 3600, seconds / 60 % 60, seconds % 60].map { $0 < 10 ? "0\($0)" : "\($0)" }.joined(separator: ":")
  }

  private static func meaning(ofBuiltIn id: Int) -> Meaning {
    switch id {
    case 9, 10: .percentage
    case 14...17, 22, 27...31, 36, 50...58: .date
    case 18...21, 45...47: .time
    default: .number
    }
  }

  /// For a code such as `dd/mm/yyyy`. What is quoted, bracketed or escaped in it is only text.
  private static func meaning(ofCode code: String) -> Meaning {
    let bare: String = String(code.prefix(255)).lowercased().replacing(/"[^"]*"|\[[^\]]*\]|\\./, with: "")
    if bare.contains("y") || bare.contains("d") { return .date }
    if bare.contains(":") { return .time }
    return if bare.contains("%") { .percentage } else { .number }
  }
}
