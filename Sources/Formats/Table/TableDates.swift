import Catalog
import Platform

/// Reads the dates of one table, which together tell whether the day or the month comes first.
struct TableDates {
  private static let columns: [ColumnRole] = [.added, .date, .watched, .watchedOn, .ratedOn, .released]

  private let header: TableHeader
  private let records: AnySequence<CSVReader.Record>
  private let log: ReadingLog
  private var cache: DateCache = .init()
  private lazy var order: WrittenDate.Order? = findOrder()

  init(header: TableHeader, records: AnySequence<CSVReader.Record>, log: ReadingLog) {
    self.log = log
    self.header = header
    self.records = records
  }

  mutating func day(
    _ column: ColumnRole, in record: CSVReader.Record
  ) throws(FileError) -> Day? {
    let text: String = header.cell(column, of: record)
    guard !CellValue.isNothing(text) else { return nil }
    switch cache.writtenDate(text) {
    case .certain(let day, _): return day
    case .either(let dayFirst, let monthFirst):
      guard let order else { throw .ambiguousDate(text, file: log.member, line: record.line) }
      return order == .dayFirst ? dayFirst : monthFirst
    case nil:
      log.leaveOut(text, at: .line(record.line), expected: "a date")
      return nil
    }
  }

  mutating func start(of day: Day) -> Date { cache.start(of: day) }

  /// The order that the table's dates and headings show, if some do and all of those agree.
  private func findOrder() -> WrittenDate.Order? {
    var orders: Set<WrittenDate.Order> = []
    for column in Self.columns {
      let heading: String = header.heading(of: column).wordKey
      if ["ddmm", "ttmm", "jjmm", "ggmm"].contains(where: { heading.contains($0) }) { orders.insert(.dayFirst) }
      if heading.contains("mmddy") { orders.insert(.monthFirst) }
    }
    for record in records {
      for column in Self.columns {
        if case .certain(_, let order?) = WrittenDate(header.cell(column, of: record)) { orders.insert(order) }
      }
    }
    return orders.only
  }
}
