import Catalog
import Platform

/// One file of a known service's export.
final class ExportPart {
  /// How many records or elements are looked at to tell the format.
  private static let searchLength: Int = 30

  let format: KnownFormat
  /// Its path inside a ZIP or a folder. Nil if it came alone.
  let member: String?
  /// In lower case.
  let name: String
  let folder: String
  let text: Bytes
  /// Nil for JSON.
  let table: ExportTable?
  var isOpened: Bool = false
  var hasRows: Bool = false

  /// Nil unless the contents are those of a known format.
  init?(_ text: Bytes, path: String, member: String?) {
    let steps: [Substring] = path.lowercased().pathSteps
    name = String(steps.last ?? "")
    folder = String(steps.dropLast().last ?? "")
    self.member = member
    self.text = text
    let first: UInt8? = text.first { $0 > 0x20 }
    if first == UInt8(ascii: "[") || first == UInt8(ascii: "{") {
      guard let found = Self.format(ofJSON: text, name: name) else { return nil }
      format = found
      table = nil
    } else {
      guard let found = Self.table(in: text, name: name) else { return nil }
      format = found.format
      table = found.table
    }
  }

  /// As `/dev/stdin` and a shell's `/dev/fd/63` are. Its name then says nothing.
  var isFromPipe: Bool { member == nil && ["dev", "fd"].contains(folder) }

  /// Whether its name has this word, as `watched (1).csv` has `watched`.
  func isNamed(_ word: Substring) -> Bool { name.split { !$0.isLetter }.contains(word) }

  /// What its whole name says of its titles, as `to-watch.csv` does.
  var statusByName: WrittenStatus? { ListSection(fileName: name).status }

  static func isEmptyJSON(_ text: Bytes) -> Bool { text.allSatisfy { $0 <= 0x20 || "[]{}".utf8.contains($0) } }

  private static func format(ofJSON text: Bytes, name: String) -> KnownFormat? {
    // Its contents have no fixed shape.
    if name == TraktReader.errorsFile { return .trakt }
    let elements = JSONElements(text)
    for _ in 0..<searchLength {
      let element: JSONElements.Element?
      // The reader meets the same fault and reports it, so that a damaged page is not passed over as unused.
      do { element = try elements.next() } catch { return KnownFormat(namingJSON: name) }
      guard let element else { break }
      if let format = KnownFormat.allCases.first(where: { $0.reader.recognises(element) }) { return format }
    }
    return isEmptyJSON(text) ? KnownFormat(namingJSON: name) : nil
  }

  /// A spreadsheet may have changed the delimiter, and a person may have put lines above the header.
  private static func table(in text: Bytes, name: String) -> (format: KnownFormat, table: ExportTable)? {
    for delimiter in CSVReader.delimiters {
      var records = CSVReader(text, delimiter: delimiter)
      for index in 0..<searchLength {
        guard let record = records.next() else { break }
        // Further down, one word could be a film's name. A bar at the start of a line is a person's Markdown.
        let isMarkdown = delimiter == UInt8(ascii: "|") && record.cells.first == ""
        guard record.cells.count > 1 || index == 0, !isMarkdown else { continue }
        let header = ExportHeader(record.cells)
        if let format = KnownFormat.allCases.first(where: { $0.reader.recognises(header, name: name) }) {
          return (format, ExportTable(header: header, records: records))
        }
      }
    }
    return nil
  }
}
