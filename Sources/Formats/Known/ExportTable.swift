import Platform

/// A known format's table, which keeps track of the columns that were asked for.
final class ExportTable {
  let header: ExportHeader
  /// Just past the header.
  let records: CSVReader
  /// The order to take where the table's own dates do not show one.
  var usualDateOrder: DateOrder?
  /// The position of each heading that was asked for, which is nil if the table lacks it.
  private var positions: [String: Int?] = [:]
  private(set) lazy var provenDateOrders: Set<DateOrder> = WrittenDate.orders(
    provenBy: records, in: header.cells.indices.filter { Self.namesDates(header.cells[$0]) })

  init(header: ExportHeader, records: CSVReader) {
    self.header = header
    self.records = records
  }

  var unusedColumns: [String] {
    let used = Set<Int>(positions.values.compactMap(\.self))
    return header.cells.indices.filter { !used.contains($0) }.compactMap { header.cells[$0].nonEmpty }
  }

  /// From now on the column counts as used.
  func position(of heading: String) -> Int? {
    if let known = positions[heading] { return known }
    let position: Int? = header.position(of: heading)
    positions.updateValue(position, forKey: heading)
    return position
  }

  private static func namesDates(_ heading: String) -> Bool {
    let key: String = ExportHeader.key(heading)
    return key.hasSuffix("at") || ["date", "time", "created", "modified", "released"].contains { key.contains($0) }
  }
}

/// The headings of a known format's table. They match whatever their case, spaces and punctuation.
struct ExportHeader {
  let cells: [String]
  private let keys: [String]

  init(_ cells: [String]) {
    self.cells = cells
    keys = cells.map(Self.key)
  }

  static func key(_ heading: String) -> String {
    // Folding is slow, and most keywords need none.
    if heading.utf8.allSatisfy(\.isLowercaseLetter) { return heading }
    return heading.wordKey
  }

  /// People add such columns to Letterboxd's and IMDb's files. The table is then their own, and is read as that.
  var saysWhatWasWatched: Bool { hasAny("Watched", "Seen", "Date Watched", "Watched On", "Status", "My Rating") }

  func position(of heading: String) -> Int? { keys.firstIndex(of: Self.key(heading)) }

  func has(_ headings: String...) -> Bool { headings.allSatisfy { position(of: $0) != nil } }

  func hasAny(_ headings: String...) -> Bool { headings.contains { position(of: $0) != nil } }

  func hasOnly(_ headings: String...) -> Bool { Set(keys).isSubset(of: headings.map(Self.key) + [""]) }
}

/// One record of such a table. A cell is empty where the table or the record lacks it.
struct ExportRecord {
  let table: ExportTable
  let record: CSVReader.Record

  /// A name, exactly as it stands, since `NA` may be a film.
  func name(_ heading: String) -> String {
    guard let position = table.position(of: heading), let cell = record.cells[safe: position] else { return "" }
    return CSVCell.unguarded(cell)
  }

  /// Any other value. A spreadsheet's word for nothing is empty.
  subscript(heading: String) -> String {
    let cell: String = name(heading)
    // Those words are short, so a longer cell need not be compared with them.
    if cell.utf8.count <= 6 && CellValue.isNothing(cell) { return "" }
    return cell
  }

  /// One of the format's own words, in lower case and with letters and digits only.
  func keyword(_ heading: String) -> String { ExportHeader.key(self[heading]) }

  /// For a column that goes by several headings.
  func first(of headings: String...) -> String { headings.map { self[$0] }.first { !$0.isEmpty } ?? "" }

  func paragraphs(_ heading: String) -> String {
    guard !self[heading].isEmpty, let position = table.position(of: heading) else { return "" }
    return record.paragraphs(at: position)
  }

  func integer(_ heading: String) -> Int? { CellValue.wholeNumber(self[heading]) }

  func flag(_ heading: String) -> Bool? { CellValue.flag(self[heading]) }
}
