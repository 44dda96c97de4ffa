import Platform

/// Finds a table's delimiter and header.
extension TitleTable {
  private struct FoundHeader {
    let header: TableHeader
    /// Reads on from just below the header.
    var records: CSVReader
    /// The table is Markdown's or org's.
    let isDrawn: Bool
  }

  /// How many records are looked at, for a header and then for what its columns hold.
  static let sampleSize: Int = 30

  /// Nil if the text has no header of titles, or is Markdown or org, whose tables are read with the rest of it.
  static func find(in text: Bytes, named name: String, choices: ColumnChoices, into draft: ImportDraft) -> TitleTable? {
    var best: FoundHeader?
    for delimiter in CSVReader.delimiters {
      var reader = CSVReader(text, delimiter: delimiter)
      let start: [CSVReader.Record] = Array(reader.prefix(2 * sampleSize))
      let firstWithColumns: Int? = start.firstIndex(where: hasColumns)
      for (index, record) in start.prefix(sampleSize).enumerated() {
        _ = reader.next()
        guard choices.missing(from: record.cells).isEmpty else { continue }
        let below: [CSVReader.Record] = Array(start.dropFirst(index + 1).prefix(sampleSize))
        let header = TableHeader(record.cells, choices: choices.all, sample: below)
        guard header.namesTitles, header.score > best?.header.score ?? 0 else { continue }
        // One known word is weak evidence: `Film, 1965` is a film.
        let standsOut: Bool =
          if hasColumns(record) {
            index == firstWithColumns && !record.cells.contains { Int($0) != nil }
          } else {
            index == 0 && header.has(.imdbID)
          }
        let isLikely = (header.known > 1 || standsOut) && !isOtherText(header, above: below)
        guard isLikely || !choices.headings.isEmpty else { continue }
        let isRuled = below.first.map { DrawnTable.isRule($0.cells.joined(separator: "|")) } ?? false
        let isFramed = record.cells.first == "" && record.cells.last == ""
        let isDrawn = delimiter == UInt8(ascii: "|") && (isRuled || isFramed)
        best = FoundHeader(header: header, records: reader, isDrawn: isDrawn)
      }
    }
    guard var best, !best.isDrawn else { return nil }
    best.records.prefersBackslash = best.header.has(.tmdbID)
    return TitleTable(header: best.header, records: AnySequence(best.records), named: name, into: draft)
  }

  /// What is wrong with text that should have been a table.
  static func problem(with text: Bytes, choices: ColumnChoices) -> ColumnProblem {
    var best: (cells: [String], rank: [Int]) = ([], [])
    for delimiter in CSVReader.delimiters {
      for record in CSVReader(text, delimiter: delimiter).prefix(5) {
        let cells: [String] = record.cells.filter { !$0.isEmpty }
        let headerPoints: Int = looksLikeHeader(cells) ? 1 : 0
        let rank: [Int] = [-choices.missing(from: cells).count, min(cells.count, 2), headerPoints]
        if best.rank.lexicographicallyPrecedes(rank) { best = (cells, rank) }
      }
    }
    return problem(withHeadings: best.cells, choices: choices)
  }

  static func problem(withHeadings cells: [String], choices: ColumnChoices) -> ColumnProblem {
    let found: [String] = cells.filter { !$0.isEmpty }
    guard let missing = choices.missing(from: cells).first else { return .noTitle(found: found) }
    return .unknownHeading(missing, found: found)
  }

  /// It has several known headings, and is no row such as `Heat,Movie,Watched`.
  static func looksLikeHeader(_ cells: [String]) -> Bool {
    TableHeader(cells).known > 1 && !cells.contains { CellValue.year($0) != nil || WrittenKind.isKind($0) }
  }

  private static func hasColumns(_ record: CSVReader.Record) -> Bool { record.cells.count { !$0.isEmpty } > 1 }

  /// A row such as `Heat,Movie,Watched` has known words too, and so has a heading such as `Films, mostly old`.
  private static func isOtherText(_ header: TableHeader, above below: [CSVReader.Record]) -> Bool {
    let first: String = header.cells.first ?? ""
    if !header.has(.year), ["# ", "##", "#+", "- ", "* ", "tags:"].contains(where: first.hasPrefix) { return true }
    guard WrittenKind.isKind(header.heading(of: .name)), !header.has(.year) else { return false }
    let kinds: Int = below.count { WrittenKind.isKind(header.cell(.name, of: $0)) }
    let withColumns: Int = below.count { $0.cells.count > 1 }
    return kinds * 2 >= below.count || (header.known == 1 && withColumns * 2 < below.count)
  }
}
