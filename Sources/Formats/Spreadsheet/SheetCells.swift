import Catalog
import Library
import Platform

/// Turns one sheet of an .xlsx file into CSV. Empty cells are left out there, so it goes by each one's address.
final class SheetCells {
  private static let lastRow: Int = 1_048_576
  private static let mostColumns: Int = 256

  private let strings: [String]
  private let formats: NumberFormats
  private let sizeLimit: Int
  private var text: Bytes = []
  private var rowNumber: Int = 0
  private var linesWritten: Int = 0
  private var cells: [String] = []
  /// Of the cell in hand.
  private var column: Int = -1
  private var attributes: [String: String] = [:]
  private var value: String = ""

  init(strings: [String], formats: NumberFormats, sizeLimit: Int) {
    self.strings = strings
    self.formats = formats
    self.sizeLimit = sizeLimit
  }

  /// Whether an element is a piece of a cell's text, and not of the hint on how to pronounce that.
  static func holdsText(_ path: [String]) -> Bool { path.last == "t" && !path.contains("rPh") }

  func csv(from document: Bytes) throws(FileError) -> Bytes {
    let isWhole = XMLReading.read(document, textLimit: Workbook.textLimit, start: start, end: end)
    guard text.count <= sizeLimit else { throw .tooLarge }
    guard isWhole else { throw .brokenSpreadsheet }
    return text
  }

  private func start(_ path: [String], attributes: [String: String]) -> Bool {
    guard path[safe: 1] == "sheetData" else { return true }
    if path.last == "row" {
      rowNumber = (attributes["r"].flatMap { Int($0) } ?? rowNumber + 1).clamped(0, Self.lastRow)
      cells = []
      column = -1
    } else if path.last == "c" {
      column = attributes["r"].flatMap(Self.column) ?? column + 1
      self.attributes = attributes
      value = ""
    }
    return true
  }

  private func end(_ path: [String], text piece: String) -> Bool {
    guard path[safe: 1] == "sheetData" else { return true }
    if path.last == "v" || Self.holdsText(path) {
      value += piece
    } else if path.last == "c", (0..<Self.mostColumns).contains(column), let shown = shownValue().nonEmpty {
      cells += repeatElement("", count: max(0, column + 1 - cells.count))
      cells[column] = shown
    } else if path.last == "row", !cells.isEmpty {
      writeRow()
    }
    return text.count <= sizeLimit
  }

  private func shownValue() -> String {
    switch attributes["t"] {
    case "s": Int(value).flatMap { strings[safe: $0] } ?? ""
    case "b": value == "1" ? "true" : "false"
    case "e": ""
    case "str", "inlineStr", "d": value
    default: formats.show(value, inStyle: attributes["s"].flatMap { Int($0) } ?? 0)
    }
  }

  /// Empty rows become empty lines, so that a report names the rows that the user sees.
  private func writeRow() {
    text += repeatElement(0x0A, count: max(0, rowNumber - 1 - linesWritten))
    linesWritten = max(rowNumber, linesWritten + 1)
    let line: [String] = cells.map { CSVCell.quotedIfNeeded($0.replacing("_x000D_", with: "").withoutControls) }
    text += (line.joined(separator: ",") + "\n").utf8
    cells = []
  }

  /// Counting from 0, for an address such as `AB12`.
  private static func column(of address: String) -> Int? {
    let letters: Bytes = address.utf8.prefix(3).map { $0 | 0x20 }.prefix(while: \.isLowercaseLetter)
    guard !letters.isEmpty else { return nil }
    return letters.reduce(0) { $0 * 26 + Int($1 - UInt8(ascii: "a")) + 1 } - 1
  }
}
