import Catalog
import Library
import Platform

/// Whether the day or the month comes first in a date, by the words of `--dates`.
package enum DateOrder: String, CaseIterable, Sendable {
  case dayFirst = "dmy"
  case monthFirst = "mdy"
}

/// A date as people and spreadsheets write it: `2014-11-07`, `7.11.14`, `11/7/2014`, `Fri Nov 7 09:07:24 2014`.
enum WrittenDate: Equatable {
  /// With the order that it proves, if it could have been written in either.
  case certain(Day, proving: DateOrder?)
  case either(dayFirst: Day, monthFirst: Day)

  /// In the languages of `ColumnRole`, without accents.
  private static let months: [[String]] = [
    ["january", "januar", "janner", "janvier", "enero", "gennaio", "janeiro", "januari"],
    ["february", "februar", "fevrier", "febrero", "febbraio", "fevereiro", "februari"],
    ["march", "marz", "maerz", "mrz", "mars", "marzo", "marco", "maart", "mrt"],
    ["april", "avril", "abril", "aprile"],
    ["may", "mai", "mayo", "maggio", "maio", "mei"],
    ["june", "juni", "juin", "junio", "giugno", "junho"],
    ["july", "juli", "juillet", "julio", "luglio", "julho"],
    ["august", "aout", "agosto", "augustus"],
    ["september", "septembre", "septiembre", "setiembre", "settembre", "setembro"],
    ["october", "oktober", "octobre", "octubre", "ottobre", "outubro"],
    ["november", "novembre", "noviembre", "novembro"],
    ["december", "dezember", "decembre", "diciembre", "dicembre", "dezembro"],
  ]

  /// By every start of a name, from three letters on, that only one month has.
  private static let monthsByWord: [String: Int] = {
    var found: [String: Set<Int>] = [:]
    for (index, names) in months.enumerated() {
      for name in names {
        for length in 3...name.count { found[String(name.prefix(length)), default: []].insert(index + 1) }
      }
    }
    return found.compactMapValues { $0.only }
  }()

  /// Known even where the order of day and month is not.
  var year: Int {
    switch self {
    case .certain(let day, _), .either(let day, _): day.year
    }
  }

  /// Those who write dots put the day first, unless the user has `chosen` otherwise.
  init?(_ text: String, chosen: DateOrder? = nil) {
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
      let isDotted = chosen == nil && text.first { !$0.isNumber } == "."
      guard let date = Self.date(endingInYear: numbers, isDotted: isDotted) else { return nil }
      self = date
      return
    }
    guard let day, ImportRow.years.contains(day.year) else { return nil }
    self = .certain(day, proving: nil)
  }

  /// The orders that any date in these columns proves.
  static func orders(provenBy records: some Sequence<CSVReader.Record>, in columns: [Int]) -> Set<DateOrder> {
    var orders: Set<DateOrder> = []
    for record in records {
      for column in columns {
        if case .certain(_, let order?) = WrittenDate(record.cells[safe: column] ?? "") { orders.insert(order) }
      }
    }
    return orders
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
    var index = 0
    while index < bytes.count {
      let rest: ArraySlice<UInt8> = bytes[index...]
      let run: ArraySlice<UInt8> =
        bytes[index].isDigit ? rest.prefix(while: \.isDigit) : rest.prefix(while: \.isLowercaseLetter)
      index += max(1, run.count)
      if run.first?.isDigit == true {
        guard bytes[safe: run.startIndex - 1] != colon, bytes[safe: run.endIndex] != colon else { continue }
        numbers.append(Number(value: Int(String(decoding: run.prefix(12), as: UTF8.self)) ?? 0, digits: run.count))
      } else if run.count >= 3, let found = monthsByWord[String(decoding: run, as: UTF8.self)] {
        // The last counts, since `mar.` before it is Tuesday in French, Spanish and Italian.
        month = found
      }
    }
    return (numbers, month)
  }

  /// Reads three numbers, of which either of the first two may be the day.
  private static func date(endingInYear numbers: [Number], isDotted: Bool) -> WrittenDate? {
    let dayFirst = Day(year: numbers[2].asYear, month: numbers[1].value, day: numbers[0].value)
    let monthFirst = Day(year: numbers[2].asYear, month: numbers[0].value, day: numbers[1].value)
    switch (dayFirst, monthFirst) {
    case (let one?, let other?):
      if one == other || isDotted { return .certain(one, proving: nil) }
      return .either(dayFirst: one, monthFirst: other)
    case (let one?, nil): return .certain(one, proving: .dayFirst)
    case (nil, let other?): return .certain(other, proving: .monthFirst)
    case (nil, nil): return nil
    }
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

/// Remembers the dates of one import, since most files have the same few days again and again.
struct DateCache {
  private static let limit: Int = 10_000

  private let chosenOrder: DateOrder?
  private var writtenDates: [String: WrittenDate] = [:]
  private var dayStarts: [Day: Date] = [:]

  init(chosenOrder: DateOrder?) { self.chosenOrder = chosenOrder }

  mutating func writtenDate(_ text: String) -> WrittenDate? {
    if text.utf8.dropFirst(4).first == UInt8(ascii: "-"), let day = Day(text), ImportRow.years.contains(day.year) {
      return .certain(day, proving: nil)
    }
    let written: WrittenDate? = writtenDates[text] ?? WrittenDate(text, chosen: chosenOrder)
    if writtenDates.count < Self.limit { writtenDates[text] = written }
    return written
  }

  /// Nil for what is no date, which the user is told. `order` is asked only of a date that could be read either way.
  mutating func day(
    _ text: String, at place: ImportReport.Place, telling log: ReadingLog, order: () -> DateOrder?
  ) throws(FileError) -> Day? {
    switch writtenDate(text) {
    case .certain(let day, _):
      return day
    case .either(let dayFirst, let monthFirst):
      guard let order = chosenOrder ?? order() else { throw .ambiguousDate(text, file: log.member, line: place.number) }
      return if order == .dayFirst { dayFirst } else { monthFirst }
    case nil:
      log.leaveOut(text, at: place, expected: "a date")
      return nil
    }
  }

  /// The day's local start. Working it out is slow, since the C library looks at the time zone's file each time.
  mutating func start(of day: Day) -> Date {
    let start: Date = dayStarts[day] ?? day.localStart
    dayStarts[day] = start
    return start
  }
}
