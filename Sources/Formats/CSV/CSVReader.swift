import Platform

/// Reads records of UTF-8 cells, with any line ends. A copy reads on from the same place without moving this one.
struct CSVReader: Sequence, IteratorProtocol {
  struct Record {
    /// Where it starts, counting from 1.
    let line: Int
    /// Each as one tidy line.
    var cells: [String] = []
    /// By position, the cells that lost anything in `cells`, as the file has them.
    fileprivate(set) var wholeCells: [Int: String] = [:]
    /// A quote opened a cell and nothing closed it, so the record was ended with its line.
    var hasOpenQuote: Bool = false

    /// Also a line that only fences a list which was copied out of Markdown.
    var isBlank: Bool { cells.allSatisfy(\.isEmpty) || cells.count == 1 && cells[0].utf8.starts(with: "```".utf8) }

    /// A cell in full and with its line breaks, as a note needs it. Empty where the record has no such cell.
    func paragraphs(at position: Int) -> String { wholeCells[position]?.paragraphs ?? cells[safe: position] ?? "" }

    /// The same with its tabs and runs of space too, for a note that Blossom exported.
    func asWritten(at position: Int) -> String { wholeCells[position]?.withoutControls ?? cells[safe: position] ?? "" }
  }

  private enum Quoted {
    case cell(Bytes, end: Int)
    /// Such as `"Weird Al" Live`, where the quotes are part of the text.
    case textFollows
    case neverClosed
  }

  static let delimiters: Bytes = .init(",;\t|".utf8)
  private static let cellLimit: Int = 256
  /// Cells are cut here, far past the longest name that is imported.
  private static let bytesInCell: Int = 4096
  /// The same for `paragraphs(at:)`, past the longest note.
  private static let bytesInWholeCell: Int = 4 << 20
  private static let quote: UInt8 = 0x22
  private static let backslash: UInt8 = 0x5C
  private static let space: UInt8 = 0x20
  private static let lineFeed: UInt8 = 0x0A
  private static let carriageReturn: UInt8 = 0x0D

  /// Quotes are escaped with a backslash, as in Letterboxd's import format. The other way is tried if that fails.
  var prefersBackslash: Bool = false
  private let text: Bytes
  private let delimiter: UInt8?
  private var position: Int = 0
  private var line: Int = 1

  /// With no delimiter, each line is one cell.
  init(_ text: Bytes, delimiter: UInt8?) {
    self.text = text
    self.delimiter = delimiter
  }

  /// The next record that is not blank, with each cell made one tidy line.
  mutating func next() -> Record? {
    while position < text.count {
      if isLineEnd(position) {
        passLineEnd()
        continue
      }
      let record = readRecord()
      if !record.isBlank { return record }
    }
    return nil
  }

  private mutating func readRecord() -> Record {
    var record = Record(line: line)
    while true {
      let cell: ArraySlice<UInt8> = readCell(hasOpenQuote: &record.hasOpenQuote)
      if record.cells.count < Self.cellLimit { Self.append(cell, to: &record) }
      guard position < text.count, text[position] == delimiter else { return record }
      position += 1
    }
  }

  private static func append(_ cell: ArraySlice<UInt8>, to record: inout Record) {
    let tidy: String = String(decoding: cell.prefix(bytesInCell), as: UTF8.self).tidied
    if !tidy.utf8.elementsEqual(cell) {
      record.wholeCells[record.cells.count] = String(decoding: cell.prefix(bytesInWholeCell), as: UTF8.self)
    }
    record.cells.append(tidy)
  }

  private mutating func readCell(hasOpenQuote: inout Bool) -> ArraySlice<UInt8> {
    while position < text.count && text[position] == Self.space { position += 1 }
    if position < text.count && text[position] == Self.quote {
      for backslashEscapes in [prefersBackslash, !prefersBackslash] {
        switch quoted(backslashEscapes: backslashEscapes) {
        case .cell(let bytes, let end):
          advance(to: end)
          hasOpenQuote = false
          return bytes[...]
        case .neverClosed: hasOpenQuote = true
        case .textFollows: break
        }
      }
    }
    let start = position
    while !isCellEnd(position) { position += 1 }
    return text[start..<position]
  }

  private func quoted(backslashEscapes: Bool) -> Quoted {
    var bytes: Bytes = []
    var index: Int = position + 1
    var spansLines = false
    while index < text.count {
      let byte: UInt8 = text[index]
      let following: UInt8? = text[safe: index + 1]
      if backslashEscapes && byte == Self.backslash && (following == Self.quote || following == Self.backslash) {
        index += 1
      } else if byte == Self.quote && following == Self.quote {
        index += 1
      } else if byte == Self.quote {
        index += 1
        while index < text.count && text[index] == Self.space { index += 1 }
        if isCellEnd(index) { return .cell(bytes, end: index) }
        return spansLines ? .neverClosed : .textFollows
      }
      // Each line of a plain list stands alone.
      if isLineEnd(index) && delimiter == nil { break }
      if isLineEnd(index) { spansLines = true }
      bytes.append(text[index])
      index += 1
    }
    return .neverClosed
  }

  private func isLineEnd(_ index: Int) -> Bool { text[index] == Self.lineFeed || text[index] == Self.carriageReturn }

  private func isCellEnd(_ index: Int) -> Bool { index == text.count || text[index] == delimiter || isLineEnd(index) }

  /// Moves on, counting the lines that it passes.
  private mutating func advance(to end: Int) {
    while position < end {
      if isLineEnd(position) { passLineEnd() } else { position += 1 }
    }
  }

  private mutating func passLineEnd() {
    if text[position] == Self.carriageReturn && text[safe: position + 1] == Self.lineFeed { position += 1 }
    position += 1
    line += 1
  }
}
