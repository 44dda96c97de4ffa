import Catalog
import Library
import Platform

/// A table with a header: one that the user made, Blossom's CSV, or one in Letterboxd's import format.
struct TitleTable {
  enum Layout: String {
    case own = "Your own table"
    case blossom = "Blossom CSV"
    case letterboxdImport = "Letterboxd import format"
    case letterboxd = "Letterboxd"
  }

  let draft: ImportDraft
  let header: TableHeader
  /// Those below the header, which can be gone through more than once.
  let records: AnySequence<CSVReader.Record>
  let layout: Layout
  /// Every row is one viewing.
  let isDiary: Bool
  /// The column of Letterboxd's reviews, which are HTML.
  let reviewPosition: Int?
  /// What a heading above the table, or the name of its file, says of rows that do not say it themselves.
  var section: ListSection = .init()
  /// Names may have Markdown's or org's links and emphasis.
  var hasMarkup: Bool = false
  var dates: DateCache
  /// These two are worked out when the first cell needs them.
  var dateOrder: DateOrder?
  var guessedScale: Double?
  /// Of `doubtfulColumns`, those that gave something.
  var usefulColumns: Set<ColumnRole> = []

  /// Their headings are known, but they may well hold something else, such as a row's number or a genre.
  private static let doubtfulColumns: Set<ColumnRole> = [.id, .url, .kind, .released, .rewatch, .date]
  /// These head a row that adds up the others.
  private static let sumWords: Set<String> = [
    "total", "total:", "totals", "sum", "average", "summe", "gesamt", "durchschnitt", "moyenne", "promedio", "totale",
    "totaal", "gemiddelde",
  ]

  init(header: TableHeader, records: AnySequence<CSVReader.Record>, named name: String, into draft: ImportDraft) {
    self.draft = draft
    self.header = header
    self.records = records
    dates = DateCache(chosenOrder: draft.dateOrder)
    layout = Self.layout(of: header)
    isDiary = header.has(.rewatch) && (layout == .letterboxd || layout == .letterboxdImport)
    // Its link still shows whose table this is after a spreadsheet has changed the headings or added one.
    let isLetterboxds = layout == .letterboxdImport || header.has(.letterboxdURI)
    reviewPosition = isLetterboxds ? header.notePositions.first { header.cells[$0].wordKey == "review" } : nil
    let isWatchedFile = layout == .letterboxd && name.foldedWords.contains("watched")
    if isDiary || isWatchedFile { section.status = .watched }
    if isDiary { usefulColumns.insert(.rewatch) }
  }

  var log: ReadingLog { draft.log }

  mutating func read() throws(FileError) {
    log.recognise(format: layout.rawValue)
    let firstRow = draft.rows.count
    var filled: [Bool] = header.cells.map { _ in false }
    for record in records where record.cells != header.cells {
      for (position, cell) in zip(filled.indices, record.cells) where !cell.isEmpty { filled[position] = true }
      try log.handleRow(at: .line(record.line)) {
        if let fault = record.fault(underHeaderOfWidth: header.cells.count) { throw fault }
        var row: ImportRow = try row(for: record)
        try addHistory(in: record, to: &row)
        addExportedNotes(in: record, to: &row)
        if layout == .blossom { row.attribute(to: Origin.blossomCSV) }
        draft.rows.append(row)
      }
    }
    if isDiary { draft.makeDiary(of: diaryEntries(among: draft.rows[firstRow...])) }
    let unused: [String] = unusedHeadings(filled: filled)
    if !unused.isEmpty { log.report.unusedColumns.append(ImportReport.Columns(file: log.member, names: unused)) }
  }

  private static func layout(of header: TableHeader) -> Layout {
    if header.has(.id) && header.has(.otherIDs) { return .blossom }
    let importHeadings: Set<String> = [
      "letterboxduri", "tmdbid", "imdbid", "title", "year", "directors", "rating", "rating10", "watcheddate", "rewatch",
      "tags", "review", "watchagain", "",
    ]
    let hasIDs: Bool = [.tmdbID, .imdbID, .letterboxdURI].contains(where: header.has)
    let isImport = header.cells.allSatisfy { importHeadings.contains($0.wordKey) }
    let hasItsSpelling = header.cells.contains { ["tmdbID", "imdbID", "LetterboxdURI"].contains($0) }
    if hasIDs && isImport && hasItsSpelling { return .letterboxdImport }
    return header.has(.letterboxdURI) ? .letterboxd : .own
  }

  /// The title that a record names.
  private mutating func row(for record: CSVReader.Record) throws(SkippedRow) -> ImportRow {
    let cell: (ColumnRole) -> String = { [header] in header.cell($0, of: record) }
    let name: String = cell(.name).nonEmpty ?? cell(.originalName)
    guard let kind = kind(in: record), !cell(.imdbID).hasPrefix("nm") else {
      throw SkippedRow.notATitle(name, type: cell(.kind).nonEmpty ?? section.otherMedium)
    }
    guard name.utf8.count <= ImportRow.nameLimit else { throw SkippedRow.nameTooLong }
    if layout == .own, Self.sumWords.contains(name.lowercased()), CellValue.year(cell(.year)) == nil {
      throw SkippedRow("\(name.quoted) looks like a row of sums. If it is a title, add its year.")
    }
    var title = TypedTitle(name: name)
    if layout == .own { title = TypedTitle(cell: name, hasMarkup: hasMarkup, hasYear: !cell(.year).isEmpty) }
    let ids: [ItemID] = ids(in: record, kind: kind) + title.ids(as: kind)
    let year: Int? = year(in: record) ?? title.year
    guard var item = Item(importedName: title.name, year: year, kind: kind, ids: ids) else {
      throw SkippedRow.noNameOrID
    }
    item.originalName = cell(.originalName) == name ? nil : cell(.originalName).nonEmpty
    item.byline = cell(.byline).nonEmpty
    if layout == .blossom { item.url = WebAddress.checked(cell(.url)) }
    var row = ImportRow(item: item)
    if year == nil && !header.has(.year) { row.naming = .bare }
    row.isKindSure = !cell(.kind).isEmpty
    if layout == .blossom { row.scope = .summary }
    let written: [Substring] = cell(.otherIDs).split(separator: " ")
    row.otherIDs = written.prefix(32).compactMap { TitleID(written: String($0)) }.filter { $0.itemID == nil }
    if let link = filmLink(in: record) ?? title.letterboxdID { row.otherIDs = row.otherIDs.adding([link]) }
    row.note = title.note
    return row
  }

  /// Nil for what Downloads does not hold.
  private mutating func kind(in record: CSVReader.Record) -> Kind? {
    let text: String = header.cell(.kind, of: record)
    let kind: Kind? = WrittenKind.kind(named: text)
    if !text.isEmpty, !usefulColumns.contains(.kind), kind != .movie || WrittenKind.isKind(text) {
      usefulColumns.insert(.kind)
    }
    if Self.isPart(header.cell(.season, of: record)) || Self.isPart(header.cell(.episode, of: record)) { return .tv }
    guard text.isEmpty else { return kind }
    return if section.otherMedium == nil { section.kind ?? .movie } else { nil }
  }

  private mutating func ids(in record: CSVReader.Record, kind: Kind) -> [ItemID] {
    var ids: [ItemID] = []
    for column in [ColumnRole.tmdbID, .id, .imdbID, .url] where column != .url || ids.isEmpty {
      var text: String = header.cell(column, of: record)
      guard !CellValue.isNothing(text) else { continue }
      if hasMarkup { text = TypedTitle(cell: text, hasMarkup: true, hasYear: true).links.first ?? text }
      let number: Int? = column == .tmdbID ? CellValue.wholeNumber(text) : nil
      if let id = number.flatMap({ ItemID(tmdbNumber: String($0), kind: kind) }) ?? ItemID(imported: text, kind: kind) {
        ids.append(id)
        usefulColumns.insert(column)
      } else if column == .tmdbID || column == .imdbID {
        log.leaveOut(text, at: .line(record.line), expected: column == .tmdbID ? "a TMDB id" : "an IMDb id")
      }
    }
    let others: [Substring] = header.cell(.otherIDs, of: record).split(separator: " ")
    return ids + others.prefix(32).compactMap { ItemID(imported: String($0), kind: kind) }
  }

  private mutating func year(in record: CSVReader.Record) -> Int? {
    let text: String = header.cell(.year, of: record)
    if let year = CellValue.year(text) ?? WrittenDate(text)?.year { return year }
    if !CellValue.isNothing(text) { log.leaveOut(text, at: .line(record.line), expected: "a year") }
    let released: String = header.cell(.released, of: record)
    guard !header.has(.year), let year = CellValue.year(released) ?? WrittenDate(released)?.year else { return nil }
    usefulColumns.insert(.released)
    return year
  }

  private mutating func filmLink(in record: CSVReader.Record) -> TitleID? {
    // In Letterboxd's own diary, a link names the viewing and not the film.
    if isDiary && layout == .letterboxd { return nil }
    if let link = header.cell(.letterboxdURI, of: record).nonEmpty { return TitleID(letterboxdLink: link) }
    guard let link = TitleID(letterboxdLink: header.cell(.url, of: record)) else { return nil }
    usefulColumns.insert(.url)
    return link
  }

  /// In Letterboxd's import format, a film's only row says no more than that it was watched if it has no day.
  private func diaryEntries(among rows: ArraySlice<ImportRow>) -> [Int] {
    guard layout == .letterboxdImport else { return Array(rows.indices) }
    var counts: [ItemID: Int] = [:]
    for row in rows { counts[row.item.id, default: 0] += 1 }
    return rows.indices.filter { rows[$0].watchedOn != nil || counts[rows[$0].item.id] != 1 }
  }

  /// `filled` says which columns have anything in them.
  private func unusedHeadings(filled: [Bool]) -> [String] {
    var used = Set(header.notePositions)
    for column in ColumnRole.allCases {
      guard let position = header.position(of: column) else { continue }
      let isOwnExport = layout == .blossom
      if !Self.doubtfulColumns.contains(column) || usefulColumns.contains(column) || !filled[position] || isOwnExport {
        used.insert(position)
      }
    }
    return header.cells.indices.filter { !used.contains($0) }.compactMap { position in
      if let heading = header.cells[position].nonEmpty { return heading }
      return filled[position] ? "column \(position + 1)" : nil
    }
  }
}
