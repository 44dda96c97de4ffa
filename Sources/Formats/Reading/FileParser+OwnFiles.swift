import Catalog
import Platform

/// What no service wrote: a person's own table, or a list in Markdown, org or plain text.
extension FileParser {
  func readOwn(_ text: Bytes, named name: String) throws(FileError) {
    let choices = try ColumnChoices(options.columns)
    if var table = TitleTable.find(in: text, named: name, choices: choices, into: draft) {
      try table.read()
      return
    }
    let outline = try ListOutline(text, named: name)
    if !outline.hasTables {
      let isTable: Bool = !outline.hasMarkup && Self.looksLikeTable(text, named: name)
      if isTable || !choices.all.isEmpty { throw .columns(TitleTable.problem(with: text, choices: choices)) }
    }
    var reader = ListReader(outline, choices: choices, into: draft)
    try reader.read()
  }

  /// The first lines hold some header, or all have the same columns, and those are not just a name and a year.
  private static func looksLikeTable(_ text: Bytes, named name: String) -> Bool {
    CSVReader.delimiters.contains { delimiter in
      let records: [[String]] = Array(CSVReader(text, delimiter: delimiter).prefix(5)).map(\.cells)
      guard let first = records.first else { return false }
      let headers: ArraySlice<[String]> = records.prefix(name.hasSuffix(".txt") ? 1 : 5)
      if headers.contains(where: TitleTable.looksLikeHeader) { return true }
      guard !name.hasSuffix(".txt"), records.count > 1, records.allSatisfy({ $0.count == first.count }) else {
        return false
      }
      // In `Arrival (2016, Villeneuve)` the comma parts no columns.
      if records.allSatisfy({ $0[0].contains("(") }) { return false }
      return records.allSatisfy { $0.dropFirst().contains { !$0.isEmpty } }
        && !records.allSatisfy { $0.count == 2 && CellValue.year($0[1]) != nil }
    }
  }
}
