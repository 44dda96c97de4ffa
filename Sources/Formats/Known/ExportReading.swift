import Catalog
import Library
import Platform

/// Takes a reader through an export's rows, and sees that each is either counted as used or skipped with a reason.
final class ExportReading {
  /// How many of a JSON file's elements are looked at for fields that were not used.
  private static let fieldSample: Int = 250

  let draft: ImportDraft
  /// Whose viewings to take, where a file has several people's.
  let profile: String?
  /// The row in hand.
  private(set) var place: ImportReport.Place = .line(1)
  /// The table that it is in, unless it is JSON.
  private(set) var table: ExportTable?
  var dates: DateCache
  /// The orders of day and month that any of the export's tables prove.
  private(set) lazy var provenDateOrders: Set<DateOrder> = Set(tables.flatMap(\.provenDateOrders))
  private let tables: [ExportTable]

  init(of parts: [ExportPart], into draft: ImportDraft, profile: String?) {
    self.draft = draft
    self.profile = profile
    dates = DateCache(chosenOrder: draft.dateOrder)
    tables = parts.compactMap(\.table)
  }

  var log: ReadingLog { draft.log }

  /// `other` is for a second table inside the file.
  func forEachRecord(of part: ExportPart, in other: ExportTable? = nil, _ body: (ExportRecord) throws -> Void) throws {
    guard let table = other ?? part.table else { return }
    open(part)
    self.table = table
    let lineCount: Int = part.text.count { $0 == 0x0A }
    if lineCount > ImportBatch.rowLimit, table.records.dropFirst(ImportBatch.rowLimit).contains(where: { _ in true }) {
      throw FileError.tooManyRows
    }
    let width = table.header.cells.count
    for record in table.records where record.cells != table.header.cells {
      try handleRow(at: .line(record.line), of: part) {
        if let fault = record.fault(underHeaderOfWidth: width) { throw fault }
        try body(ExportRecord(table: table, record: record))
      }
    }
    if part.hasRows { reportUnused(table.unusedColumns) }
  }

  /// `fields` are those that the reader takes something from.
  func forEachElement(of part: ExportPart, using fields: Set<String>, _ body: (JSONElements.Element) throws -> Void)
    throws
  {
    open(part)
    table = nil
    let elements = JSONElements(part.text)
    var unused: Set<String> = []
    var count = 0
    while let element = try next(of: elements) {
      count += 1
      if count <= Self.fieldSample { unused.formUnion(element.value.members.prefix(100).map(\.name)) }
      try handleRow(at: .item(count), of: part) { try body(element) }
    }
    reportUnused(unused.subtracting(fields).sorted().map { String($0.prefix(60)).singleLine })
  }

  /// Makes it the file that messages name.
  func open(_ part: ExportPart) {
    part.isOpened = true
    log.member = part.member
  }

  func handleRow(at place: ImportReport.Place, of part: ExportPart, _ body: () throws -> Void) throws {
    self.place = place
    part.hasRows = true
    try log.handleRow(at: place, read: body)
  }

  /// The pages of one file are named once.
  func reportUnused(_ names: [String]) {
    guard !names.isEmpty else { return }
    let stem: String? = log.member?.filter { !$0.isNumber }
    let isRepeat = log.report.unusedColumns.contains {
      $0.names == names && $0.file?.filter { !$0.isNumber } == stem
    }
    if !isRepeat { log.report.unusedColumns.append(ImportReport.Columns(file: log.member, names: names)) }
  }

  func finish(_ parts: [ExportPart]) {
    for part in parts where !part.hasRows {
      if let member = part.member {
        log.report.unusedFiles.append(member)
      } else if !part.isOpened {
        log.report.unusedFiles.append(part.name.singleLine)
      }
    }
    log.member = nil
  }

  private func next(of elements: JSONElements) throws(FileError) -> JSONElements.Element? {
    do { return try elements.next() } catch { throw .brokenExport(file: log.member, error) }
  }
}
