import Catalog
import Platform

/// A table with a header: any of Letterboxd's or IMDb's files, Blossom's CSV, or one that the user made.
struct TitleTable {
  private let header: TableHeader
  /// Just past the header.
  private let records: CSVReader
  /// Every row is something that was watched, whether or not it has a date or a rating.
  private let isHistory: Bool
  /// Every row is one viewing.
  private let isDiary: Bool
  private var dayStarts: [Day: Date] = [:]
  /// Remembered, since most files have the same few days again and again.
  private var writtenDates: [String: WrittenDate] = [:]
  private lazy var dateOrder: WrittenDate.Order? = findDateOrder()
  private lazy var starsAreOutOfTen: Bool =
    !header.has(.letterboxdURI) && records.contains { Self.number(header.cell(.stars, of: $0)).map { $0 > 5 } == true }

  /// Looks among the first records, with each delimiter, for the likeliest header.
  init?(_ text: Bytes, named name: String) {
    var best: (header: TableHeader, records: CSVReader)?
    for delimiter in CSVReader.delimiters {
      var reader = CSVReader(text, delimiter: delimiter)
      var isFirstWithColumns: Bool = true
      for index in 0..<30 {
        guard let record = reader.next() else { break }
        let header = TableHeader(record.cells)
        let hasColumns: Bool = record.cells.count { !$0.isEmpty } > 1
        // One known word is weak evidence: `Film, 1965` is a film, and `movie` may be a row's kind.
        let standsOut: Bool =
          if hasColumns {
            isFirstWithColumns && !record.cells.contains { Int($0) != nil }
          } else {
            index == 0 && header.has(.imdbID)
          }
        if header.namesTitles && (header.known > 1 || standsOut) && header.score > best?.header.score ?? 0 {
          best = (header, reader)
        }
        if hasColumns { isFirstWithColumns = false }
      }
    }
    guard var best else { return nil }
    best.records.prefersBackslash = best.header.has(.tmdbID)
    header = best.header
    records = best.records
    isDiary = header.has(.letterboxdURI) && header.has(.rewatch)
    let isWatchedFile: Bool = name.split { !$0.isLetter }.contains("watched") && header.has(.letterboxdURI)
    isHistory = isWatchedFile || isDiary
  }

  mutating func read(into file: inout ImportFile) throws(ImportError) {
    if header.has(.diaryNotes), records.contains(where: { !header.cell(.diaryNotes, of: $0).isEmpty }) {
      file.notes.append("The column Diary Notes was left out. To move notes, use: blossom export --format json")
    }
    for record in records where record.cells != header.cells {
      if record.hasOpenQuote {
        try file.skip(line: record.line, "A quote is opened and never closed.")
      } else if record.cells.dropFirst(header.cells.count).contains(where: { !$0.isEmpty }) {
        try file.skip(line: record.line, "It has more cells than the header. Put quotes around a name with a comma.")
      } else if let item = try item(in: record, of: &file) {
        try file.add(marking(item, from: record, of: &file))
      }
    }
  }

  /// Nil if the record was skipped.
  private mutating func item(in record: CSVReader.Record, of file: inout ImportFile) throws(ImportError) -> Item? {
    let cell: (TableHeader.Column) -> String = { [header] in header.cell($0, of: record) }
    let name: String = cell(.name).nonEmpty ?? cell(.originalName)
    guard let kind = Self.kind(named: cell(.kind)), !cell(.imdbID).hasPrefix("nm") else {
      try file.skip(
        line: record.line, "\(name.quoted) is not a film or a series (\(cell(.kind).nonEmpty?.quoted ?? "a person")).")
      return nil
    }
    guard name.utf8.count <= ImportRow.nameLimit else {
      try file.skip(line: record.line, "Its name is too long to be a title.")
      return nil
    }
    let given: [String] =
      [cell(.id), cell(.imdbID)] + cell(.otherIDs).split(separator: " ").prefix(32).map(String.init)
    var ids: [ItemID] = given.compactMap { $0.isEmpty ? nil : ItemID(imported: $0, kind: kind) }
    if let tmdb = Self.wholeNumber(cell(.tmdbID)).flatMap({ ItemID(tmdbNumber: String($0), kind: kind) }) {
      ids.insert(tmdb, at: 0)
    }
    if ids.isEmpty, let linked = cell(.url).nonEmpty.flatMap({ ItemID(imported: $0, kind: kind) }) { ids = [linked] }
    let year: Int? = Self.year(cell(.year))
    guard var item = Item(importedName: name, year: year, kind: kind, ids: ids) else {
      try file.skip(line: record.line, "It has no name and no id.")
      return nil
    }
    if year == nil && !Self.isNothing(cell(.year)) { file.leaveOut(cell(.year), line: record.line, expected: "a year") }
    item.originalName = cell(.originalName) == name ? nil : cell(.originalName).nonEmpty
    item.byline = cell(.byline).nonEmpty
    if header.has(.otherIDs) { item.url = WebAddress.checked(cell(.url)) }
    return item
  }

  private mutating func marking(
    _ item: Item, from record: CSVReader.Record, of file: inout ImportFile
  ) throws(ImportError) -> ImportRow {
    var row = ImportRow(item: item, isBareName: !header.has(.year), isDiaryEntry: isDiary)
    row.isExported = header.has(.id) && header.has(.otherIDs)
    row.isSummary = row.isExported
    let written: [Substring] = header.cell(.otherIDs, of: record).split(separator: " ")
    row.otherIDs = written.prefix(32).compactMap { TitleID(written: String($0)) }.filter { $0.itemID == nil }
    // In a diary, a link names the viewing and not the film.
    if !isDiary, let link = filmLink(in: record) { row.otherIDs = row.otherIDs.adding([link]) }
    let addedOn: Day? = try day(.added, in: record, of: &file)
    let ratedOn: Day? = try day(.ratedOn, in: record, of: &file)
    row.added = Self.moment(header.cell(.added, of: record)) ?? (addedOn ?? ratedOn).map { start(of: $0) }
    var watchedOn: Day? = try day(.watchedOn, in: record, of: &file)
    row.rating = rating(in: record, of: &file)
    row.watchAgain = Self.answer(header.cell(.watchAgain, of: record)) ?? false
    let answer: Bool? = Self.answer(header.cell(.watched, of: record))
    if answer == nil, watchedOn == nil { watchedOn = try day(.watched, in: record, of: &file) }
    guard answer ?? (isHistory || watchedOn != nil || row.rating != nil) else { return row }
    let loggedOn: Day? = header.has(.letterboxdURI) ? addedOn : ratedOn
    row.viewings = [ImportedViewing(day: watchedOn ?? loggedOn, isDayEstimated: watchedOn == nil && loggedOn != nil)]
    return row
  }

  /// Letterboxd's lists have the link under another heading than its other files.
  private func filmLink(in record: CSVReader.Record) -> TitleID? {
    TitleID(letterboxdLink: header.cell(.letterboxdURI, of: record).nonEmpty ?? header.cell(.url, of: record))
  }

  private mutating func rating(in record: CSVReader.Record, of file: inout ImportFile) -> Int? {
    let isStars: Bool = Self.isNothing(header.cell(.rating, of: record))
    let text: String = header.cell(isStars ? .stars : .rating, of: record)
    guard !Self.isNothing(text), Self.number(text) != 0 else { return nil }
    let isOutOfFive: Bool = isStars && !starsAreOutOfTen
    if let value = Self.number(text).map({ isOutOfFive ? $0 * 2 : $0 }), (1...10).contains(value) {
      return Int(value.rounded())
    }
    file.leaveOut(text, line: record.line, expected: isOutOfFive ? "a rating from 0.5 to 5" : "a rating from 1 to 10")
    return nil
  }

  private mutating func day(
    _ column: TableHeader.Column, in record: CSVReader.Record, of file: inout ImportFile
  ) throws(ImportError) -> Day? {
    let text: String = header.cell(column, of: record)
    guard !Self.isNothing(text) else { return nil }
    let written: WrittenDate? = writtenDates[text] ?? WrittenDate(text)
    if writtenDates.count < 10_000 { writtenDates[text] = written }
    switch written {
    case .certain(let day, _): return day
    case .either(let dayFirst, let monthFirst):
      guard let dateOrder else { throw .ambiguousDate(text, file: file.member, line: record.line) }
      return dateOrder == .dayFirst ? dayFirst : monthFirst
    case nil:
      file.leaveOut(text, line: record.line, expected: "a date")
      return nil
    }
  }

  /// The order that the table's dates show, if some do and all of those agree.
  private func findDateOrder() -> WrittenDate.Order? {
    var orders: Set<WrittenDate.Order> = []
    for record in records {
      for column in [TableHeader.Column.added, .watched, .watchedOn, .ratedOn, .released] {
        if case .certain(_, let order?) = WrittenDate(header.cell(column, of: record)) { orders.insert(order) }
      }
    }
    return orders.count == 1 ? orders.first : nil
  }

  /// Remembered, since the C library looks at the zone's file for each.
  private mutating func start(of day: Day) -> Date {
    let start: Date = dayStarts[day] ?? day.localStart
    dayStarts[day] = start
    return start
  }
}
