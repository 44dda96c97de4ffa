import Catalog
import Library
import Platform

/// The sheets of an .xlsx file.
struct Workbook {
  struct Sheet {
    let name: String
    /// As CSV, so that it is read like any other table.
    let text: Bytes
  }

  /// As lower-case paths inside the ZIP.
  private static let mainPart: String = "xl/workbook.xml"
  private static let linksPart: String = "xl/_rels/workbook.xml.rels"
  /// In bytes, past the longest note.
  static let textLimit: Int = 1 << 20

  /// Those that are not hidden, in the order of their tabs.
  private(set) var sheets: [Sheet] = []
  private let parts: [String: Bytes]

  static func isPart(_ path: String) -> Bool { path.hasPrefix("xl/") && (path.hasSuffix(".xml") || path == linksPart) }

  /// Nil if these are not the parts of a workbook.
  init?(_ members: [FileBundle.Member]) throws(FileError) {
    parts = Dictionary(members.map { ($0.path.lowercased(), $0.contents) }) { first, _ in first }
    guard parts[Self.mainPart] != nil else { return nil }
    let links: [[String: String]] = try elements(named: "Relationship", in: Self.linksPart)
    func path(of link: [String: String]?) -> String {
      let target: String = link?["Target"]?.lowercased() ?? ""
      return if target.hasPrefix("/") { String(target.dropFirst()) } else { "xl/" + target }
    }
    let properties: [String: String]? = try elements(named: "workbookPr", in: Self.mainPart).first
    let formats = try NumberFormats(
      styles: parts[path(of: links.first { $0["Type"]?.hasSuffix("/styles") == true })],
      countsFrom1904: ["1", "true"].contains(properties?["date1904"]))
    let strings: [String] = try strings(in: path(of: links.first { $0["Type"]?.hasSuffix("/sharedStrings") == true }))
    let paths: [String?: String] = Dictionary(links.map { ($0["Id"], path(of: $0)) }) { first, _ in first }
    var room: Int = ImportBatch.sizeLimit
    let tabs: [[String: String]] = try elements(named: "sheet", in: Self.mainPart).uniqued { paths[$0["id"]] }
    for tab in tabs where tab["state"] ?? "visible" == "visible" {
      guard let cells = paths[tab["id"]].flatMap({ parts[$0] }) else { throw .brokenSpreadsheet }
      let text: Bytes = try SheetCells(strings: strings, formats: formats, sizeLimit: room).csv(from: cells)
      room -= text.count
      if !text.isEmpty { sheets.append(Sheet(name: tab["name"]?.singleLine ?? "", text: text)) }
    }
  }

  /// The attributes of each.
  private func elements(named name: String, in part: String) throws(FileError) -> [[String: String]] {
    var found: [[String: String]] = []
    let isWhole = XMLReading.read(parts[part] ?? [], textLimit: 0) { path, attributes in
      if path.last == name { found.append(attributes) }
      return found.count <= FileBundle.fileLimit
    } end: { _, _ in
      true
    }
    guard isWhole else { throw .brokenSpreadsheet }
    return found
  }

  private func strings(in part: String) throws(FileError) -> [String] {
    guard let document = parts[part] else { return [] }
    var strings: [String] = []
    let isWhole = XMLReading.read(document, textLimit: Self.textLimit) { path, _ in
      if path.last == "si" { strings.append("") }
      return true
    } end: { path, text in
      if SheetCells.holdsText(path), let last = strings.indices.last { strings[last] += text }
      return true
    }
    guard isWhole else { throw .brokenSpreadsheet }
    return strings
  }
}
