import Catalog
import Platform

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
