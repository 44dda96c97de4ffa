import Catalog
import Platform

/// A plain list: one title a line, perhaps with a bullet before it and a year after, or an id or link in its place.
extension ImportFile {
  mutating func readList(_ text: Bytes, named name: String) throws(ImportError) {
    guard name.hasSuffix(".txt") || !Self.looksLikeTable(text) else { throw .noTitleColumn }
    // A tab would be lost when the line is tidied.
    let lines = CSVReader(text.map { $0 == 0x09 ? UInt8(ascii: ";") : $0 }, delimiter: nil)
    for (index, record) in lines.enumerated() {
      let line = String(
        record.cells[0].drop { $0 == ";" || $0 == " " }.reversed().drop { ";, ".contains($0) }.reversed())
      let isHeading: Bool = index == 0 && ["title", "titles", "name", "films", "movies"].contains(line.lowercased())
      if line.isEmpty || isHeading || line.drop(while: { $0 == "#" }).first == " " { continue }
      guard line.utf8.count <= ImportRow.nameLimit else {
        try skip(line: record.line, "It is too long to be a title.")
        continue
      }
      let entry: String = Self.withoutBullet(line)
      let id: ItemID? = ItemID(imported: entry, kind: .movie)
      var written: (name: String, year: Int?) = ("", nil)
      if id == nil { written = Self.splittingYear(from: entry) }
      if id == nil && WebAddress.checked(entry) != nil {
        try skip(line: record.line, "Only links to IMDb and TMDB titles can be read. Write the title's name instead.")
      } else if let item = Item(
        importedName: CSVCell.unguarded(written.name), year: written.year, kind: .movie, ids: id.map { [$0] } ?? [])
      {
        try add(ImportRow(item: item, isBareName: written.year == nil))
      } else {
        try skip(line: record.line, "It has no name.")
      }
    }
  }

  /// The first lines hold some header, or all have the same columns, and those are not just a name and a year.
  private static func looksLikeTable(_ text: Bytes) -> Bool {
    CSVReader.delimiters.contains { delimiter in
      let records: [[String]] = Array(CSVReader(text, delimiter: delimiter).prefix(5)).map(\.cells)
      if records.contains(where: { TableHeader($0).known > 1 }) { return true }
      guard records.count > 1, records.allSatisfy({ $0.count == records[0].count }) else { return false }
      return records.allSatisfy { $0.dropFirst().contains { !$0.isEmpty } }
        && !records.allSatisfy { $0.count == 2 && TitleTable.year($0[1]) != nil }
    }
  }

  private static func withoutBullet(_ line: String) -> String {
    if let bullet = ["- [ ] ", "- [x] ", "- ", "* ", "• "].first(where: line.hasPrefix) {
      return String(line.dropFirst(bullet.count))
    }
    let rest: Substring = line.drop(while: \.isNumber)
    let isNumbered: Bool = rest.count < line.count && (rest.hasPrefix(". ") || rest.hasPrefix(") "))
    return isNumbered ? String(rest.dropFirst(2)) : line
  }

  /// A year must be set off by brackets or punctuation, so `Blade Runner 2049` keeps its name.
  private static func splittingYear(from entry: String) -> (String, Int?) {
    let isBracketed: Bool = entry.last == ")" || entry.last == "]"
    let body: Substring = entry.dropLast(isBracketed ? 1 : 0)
    let before: String = String(body.dropLast(4)).trimmed
    let marks: [String] = isBracketed ? ["(", "["] : [",", ";", "|", " -", " –"]
    guard let year = Int(body.suffix(4)), ImportRow.years.contains(year),
      let mark = marks.first(where: before.hasSuffix),
      let title = String(before.dropLast(mark.count)).trimmed.nonEmpty
    else { return (entry, nil) }
    return (CSVReader(Bytes(title.utf8), delimiter: nil).first { _ in true }?.cells.first ?? title, year)
  }
}
