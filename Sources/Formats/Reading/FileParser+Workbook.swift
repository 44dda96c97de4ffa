import Platform

/// Reads the sheets of a spreadsheet as tables.
extension FileParser {
  /// `path` is the whole file's.
  func read(_ workbook: Workbook, named path: String) throws(FileError) {
    let choices = try ColumnChoices(options.columns)
    // Beside others, a sheet may well hold sums or remarks.
    let wanted: [Workbook.Sheet] = workbook.sheets.filter { holdsTitles($0, choices: choices) }
    let sheets: [Workbook.Sheet] = if wanted.isEmpty { Array(workbook.sheets.prefix(1)) } else { wanted }
    for sheet in sheets {
      let isAlone = workbook.sheets.count == 1
      log.member = if isAlone { nil } else { sheet.name }
      let name: String = if isAlone { String(path.fileName.prefix { $0 != "." }) } else { sheet.name }
      try read(text: sheet.text, named: name + ".csv", under: sheet.name)
    }
    log.member = nil
    log.report.unusedFiles += workbook.sheets.map(\.name).filter { !sheets.map(\.name).contains($0) }
  }

  private func holdsTitles(_ sheet: Workbook.Sheet, choices: ColumnChoices) -> Bool {
    if ExportPart(sheet.text, path: sheet.name, member: nil) != nil { return true }
    if TitleTable.find(in: sheet.text, named: sheet.name, choices: choices, into: draft) != nil { return true }
    let start: [[String]] = CSVReader(sheet.text, delimiter: UInt8(ascii: ",")).prefix(5).map(\.cells)
    let isHeaded = start.first?.first.flatMap { ColumnRole.byHeading[$0.wordKey] }?.column == .name
    let section = ListSection(heading: sheet.name, inside: ListSection())
    return start.allSatisfy { $0.count == 1 } && (isHeaded || section.status != nil || section.kind != nil)
  }
}
