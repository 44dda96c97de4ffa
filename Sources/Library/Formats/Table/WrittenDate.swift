import Catalog
import Platform

/// A date as people and spreadsheets write it: `2014-11-07`, `7.11.14`, `11/7/2014`, `Fri Nov 7 09:07:24 2014`.
enum WrittenDate: Equatable {
  enum Order { case dayFirst, monthFirst }

  /// With the order that it proves, if it could have been written in either.
  case certain(Day, proving: Order?)
  case either(dayFirst: Day, monthFirst: Day)

  private static let months: [String] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
  ]

  init?(_ text: String) {
    guard !text.isEmpty, text.utf8.count <= 64 else { return nil }
    let parts: (numbers: [Number], month: Int?) = Self.parts(of: text)
    let numbers: [Number] = parts.numbers
    var day: Day?
    if let month = parts.month {
      guard numbers.count >= 2 else { return nil }
      if numbers[0].digits == 4 {
        day = Day(year: numbers[0].asYear, month: month, day: numbers[1].value)
      } else {
        day = Day(year: numbers[1].asYear, month: month, day: numbers[0].value)
      }
    } else if numbers.count < 3 {
      day = numbers.first.flatMap(Self.day(packedIn:))
    } else if numbers[0].digits == 4 {
      day = Day(year: numbers[0].value, month: numbers[1].value, day: numbers[2].value)
    } else {
      let dayFirst: Day? = Day(year: numbers[2].asYear, month: numbers[1].value, day: numbers[0].value)
      let monthFirst: Day? = Day(year: numbers[2].asYear, month: numbers[0].value, day: numbers[1].value)
      // Those who write dates with dots put the day first.
      let isDotted: Bool = text.first { !$0.isNumber } == "."
      switch (dayFirst, monthFirst) {
      case (let one?, let other?) where one != other && !isDotted: self = .either(dayFirst: one, monthFirst: other)
      case (let one?, let other): self = .certain(one, proving: other == nil ? .dayFirst : nil)
      case (nil, let other?): self = .certain(other, proving: .monthFirst)
      case (nil, nil): return nil
      }
      return
    }
    guard let day, ImportRow.years.contains(day.year) else { return nil }
    self = .certain(day, proving: nil)
  }

  private struct Number {
    let value: Int
    let digits: Int

    /// Zero, which is no year, unless it has two digits or four.
    var asYear: Int {
      switch value {
      case ..<69 where digits == 2: 2000 + value
      case _ where digits == 2: 1900 + value
      case ImportRow.years: value
      default: 0
      }
    }
  }

  /// The numbers that are no part of a time of day, and the month if it is named.
  private static func parts(of text: String) -> ([Number], Int?) {
    let bytes = Bytes(text.folded.utf8)
    let colon = UInt8(ascii: ":")
    var numbers: [Number] = []
    var month: Int?
    var index: Int = 0
    while index < bytes.count {
      let rest: ArraySlice<UInt8> = bytes[index...]
      let run: ArraySlice<UInt8> =
        bytes[index].isDigit ? rest.prefix(while: \.isDigit) : rest.prefix { (97...122).contains($0) }
      index += max(1, run.count)
      if run.first?.isDigit == true {
        guard bytes[safe: run.startIndex - 1] != colon, bytes[safe: run.endIndex] != colon else { continue }
        numbers.append(Number(value: Int(String(decoding: run.prefix(12), as: UTF8.self)) ?? 0, digits: run.count))
      } else if run.count >= 3, let found = months.firstIndex(where: { $0.utf8.starts(with: run) }) {
        month = found + 1
      }
    }
    return (numbers, month)
  }

  /// `20141107`, or a spreadsheet's count of days since 1900.
  private static func day(packedIn number: Number) -> Day? {
    switch number.digits {
    case 8: Day(year: number.value / 10_000, month: number.value / 100 % 100, day: number.value % 100)
    case 5: Day(year: 1899, month: 12, day: 30)?.adding(days: number.value)
    default: nil
    }
  }
}
