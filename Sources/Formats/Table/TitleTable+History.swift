import Catalog
import Library
import Platform

/// What a record says that the user did with its title.
extension TitleTable {
  mutating func addHistory(
    in record: CSVReader.Record, to row: inout ImportRow
  ) throws(FileError) {
    let addedOn: Day? = try day(.added, in: record)
    let ratedOn: Day? = try day(.ratedOn, in: record)
    let plainDay: Day? = try day(.date, in: record)
    let rating: Int? = rating(in: record, isDated: ratedOn != nil)
    let note: String? = note(in: record, after: row.note)
    let said: Marking = try marking(in: record)
    var status: WrittenStatus? = said.status ?? section.status
    if status == nil, rating != nil || ratedOn != nil { status = .watched }
    row.watchAgain = CellValue.flag(header.cell(.watchAgain, of: record)) ?? false
    row.isWanted = CellValue.flag(header.cell(.offWatchlist, of: record)) != true
    row.take(status, telling: log)
    row.rating = rating
    row.note = note

    var viewing = ImportedViewing(day: said.day, note: note)
    viewing.isDayEstimated = said.day != nil && CellValue.flag(header.cell(.isEstimated, of: record)) == true
    let isWatched = status?.isWatched == true
    let isDayOfViewing = isWatched && layout == .own && said.day == nil && !header.has(.watchedOn)
    if let plainDay {
      if isDayOfViewing { viewing.day = plainDay }
      explainPlainDate(asViewing: isDayOfViewing)
    }
    let firstDay: Day? = addedOn ?? plainDay ?? ratedOn
    let added: String = header.cell(header.has(.added) ? .added : .date, of: record)
    row.added = Self.moment(added) ?? firstDay.map { dates.start(of: $0) }
    guard isWatched else {
      // A show that is partly watched has the day of its latest episode, which comes back if it has a note.
      if let day = said.day, !header.cell(.diaryNotes, of: record).contains(day.description) {
        log.leaveOut(day.description, at: .line(record.line), expected: "the day of a viewing, by the row's status")
      }
      return
    }
    guard placeInShow(&viewing, from: record) else { return }
    let loggedOn: Day? = if layout == .letterboxd { addedOn ?? plainDay } else { ratedOn }
    if viewing.day == nil, let loggedOn {
      viewing.day = loggedOn
      viewing.isDayEstimated = true
    }
    if viewing.episode != nil {
      viewing.rating = rating
      row.rating = nil
    }
    row.note = nil
    row.viewings = [viewing]
  }

  /// Whether a season's or an episode's cell says anything.
  static func isPart(_ text: String) -> Bool { !CellValue.isNothing(text) && text.utf8.contains(where: \.isDigit) }

  /// `row` has its latest viewing already, if it was watched. Every other note brings its own viewing.
  func addExportedNotes(in record: CSVReader.Record, to row: inout ImportRow) {
    row.note = row.note.joining(DiaryNotes.unescaped(wholeCell(.toWatchNote, of: record)).trimmed.nonEmpty)
    guard let cell = wholeCell(.diaryNotes, of: record).trimmed.nonEmpty else { return }
    // The escapes came with that column.
    var noted: [ImportedViewing] = DiaryNotes.viewings(
      in: cell, isShow: row.item.kind == .tv, hasEscapes: header.has(.toWatchNote))
    let latest: ImportedViewing? = row.viewings.first
    if let latest, let same = noted.lastIndex(where: { $0.occasion == latest.occasion }) {
      // The user may have added a column of notes.
      noted[same].note = noted[same].note.joining(latest.note)
      noted[same].isDayEstimated = latest.isDayEstimated
      row.viewings = []
    }
    for viewing in noted {
      // A viewing of the whole title would overrule a row that says it is unwatched.
      if latest == nil && viewing.episode == nil {
        row.note = row.note.joining(viewing.note)
      } else {
        row.viewings.append(viewing)
      }
    }
    row.viewings.numberRepeats()
  }

  private func wholeCell(_ column: ColumnRole, of record: CSVReader.Record) -> String {
    guard let position = header.position(of: column) else { return "" }
    return CSVCell.unguarded(record.asWritten(at: position))
  }

  private mutating func day(_ column: ColumnRole, in record: CSVReader.Record) throws(FileError) -> Day? {
    let text: String = header.cell(column, of: record)
    guard !CellValue.isNothing(text) else { return nil }
    if dateOrder == nil, case .either = dates.writtenDate(text) { dateOrder = findDateOrder() }
    return try dates.day(text, at: .line(record.line), telling: log) { [dateOrder] in dateOrder }
  }

  /// The order that the table's dates and headings show, if some do and all of those agree.
  private func findDateOrder() -> DateOrder? {
    let columns: [Int] = [.added, .date, .watched, .watchedOn, .ratedOn, .released].compactMap(header.position(of:))
    var orders: Set<DateOrder> = WrittenDate.orders(provenBy: records, in: columns)
    for heading in columns.map({ header.cells[$0].wordKey }) {
      if ["ddmm", "ttmm", "jjmm", "ggmm"].contains(where: { heading.contains($0) }) { orders.insert(.dayFirst) }
      if heading.contains("mmddy") { orders.insert(.monthFirst) }
    }
    return orders.only
  }

  /// A time with its zone, as Blossom exports it.
  private static func moment(_ text: String) -> Date? {
    guard text.utf8.count >= 20, Day(text).map({ ImportRow.years.contains($0.year) }) == true else { return nil }
    return try? Date(text.replacing(" ", with: "T", maxReplacements: 1), strategy: .iso8601)
  }

  private struct Marking {
    var status: WrittenStatus?
    var day: Day?
  }

  /// People put a word, a tick or a date in any of these columns. A word counts before a date.
  private mutating func marking(in record: CSVReader.Record) throws(FileError) -> Marking {
    var marking = Marking()
    var hasDate = false
    for column in [ColumnRole.watchedOn, .watched, .status] {
      let text: String = header.cell(column, of: record)
      guard !CellValue.isNothing(text) else { continue }
      let hasDigits = text.utf8.contains(where: \.isDigit)
      if column == .watchedOn && hasDigits && text.utf8.count > 1 {
        marking.day = try day(column, in: record)
        hasDate = true
      } else if let status = WrittenStatus(text) {
        marking.status = status
      } else if let answer = CellValue.flag(text) {
        marking.status = answer ? .watched : .toWatch
      } else if column == .watched && hasDigits {
        // Even a year, or a count of viewings, says that it was watched.
        let day: Day? = try self.day(column, in: record)
        marking.day = marking.day ?? day
        hasDate = true
      } else {
        log.leaveOut(text, at: .line(record.line), expected: Self.expectation(of: column))
      }
    }
    if marking.status == nil && hasDate { marking.status = .watched }
    return marking
  }

  private static func expectation(of column: ColumnRole) -> String {
    switch column {
    case .status: "a status such as watched, to watch, watching, paused or dropped"
    case .watched: "yes, no or a date"
    default: "a date"
    }
  }

  /// Returns false if the record is about a part of a show that no viewing can stand for.
  private func placeInShow(_ viewing: inout ImportedViewing, from record: CSVReader.Record)
    -> Bool
  {
    let season: String = header.cell(.season, of: record)
    let episode: String = header.cell(.episode, of: record)
    guard Self.isPart(season) || Self.isPart(episode) else { return true }
    guard let seasonNumber = CellValue.wholeNumber(season), (0...9999).contains(seasonNumber),
      let number = CellValue.wholeNumber(episode), (1...99_999).contains(number)
    else {
      let place = "Season \(season.nonEmpty ?? "?"), episode \(episode.nonEmpty ?? "?")"
      log.leaveOut(place, at: .line(record.line), expected: "one episode to mark as watched")
      return false
    }
    viewing.episode = EpisodeReference(season: seasonNumber, number: number, id: nil)
    return true
  }

  private mutating func explainPlainDate(asViewing: Bool) {
    usefulColumns.insert(.date)
    guard layout == .own else { return }
    let heading: String = header.heading(of: .date)
    if asViewing {
      let fix: String = Self.option("added", heading)
      log.note(
        "For a watched title, \(heading.quoted) was read as the day it was watched. To change that, use \(fix).")
    } else {
      let fix: String = Self.option("watched-date", heading)
      log.note("For other titles, \(heading.quoted) was read as the day it was added. To change that, use \(fix).")
    }
  }

  private func note(in record: CSVReader.Record, after remark: String?) -> String? {
    let notes: [String] = header.notePositions.map { position in
      guard position == reviewPosition else { return CSVCell.unguarded(record.paragraphs(at: position)) }
      return LetterboxdHTML.text(of: CSVCell.unguarded(record.asWritten(at: position)))
    }
    let said: [String] = [remark ?? ""] + notes.filter { layout != .own || !["-", "–", "—"].contains($0) }
    return said.filter { !$0.isEmpty }.joined(separator: "\n\n").nonEmpty
  }

  /// `isDated` says that the row has a day of rating. A 0 is then a score, and does not stand for none.
  private mutating func rating(in record: CSVReader.Record, isDated: Bool) -> Int? {
    let column: ColumnRole = CellValue.isNothing(header.cell(.rating, of: record)) ? .stars : .rating
    let text: String = header.cell(column, of: record)
    guard !CellValue.isNothing(text) else { return nil }
    guard let written = WrittenRating(text) else {
      log.leaveOut(text, at: .line(record.line), expected: "a rating")
      return nil
    }
    if written.value == 0 && isDated {
      log.note("A score of 0 came in as 1, which is the lowest rating here.")
      return RatingScale.range.lowerBound
    }
    guard written.value != 0 || written.scale != nil && text.first == "0" else { return nil }
    let scale: Double = written.scale ?? scale(of: column)
    if let rating = written.outOfTen(assuming: scale) { return rating }
    let expected: String = written.scale == nil ? "a rating out of \(Int(scale))" : "a possible rating"
    log.leaveOut(text, at: .line(record.line), expected: expected)
    return nil
  }

  private mutating func scale(of column: ColumnRole) -> Double {
    if column == .stars { return 5 }
    if let scale = header.ratingScale ?? guessedScale { return scale }
    if header.has(.letterboxdURI) { return 5 }
    var values: [Double] = []
    var namedScales: Set<Double> = []
    for record in records {
      guard let written = WrittenRating(header.cell(.rating, of: record)), written.value > 0 else { continue }
      if let scale = written.scale { namedScales.insert(scale) } else { values.append(written.value) }
    }
    var scale: Double = WrittenRating.likeliestScale(of: values)
    // Beside `8/10`, a bare `4` is out of 10 too.
    if scale == 5 && namedScales == [10] { scale = 10 }
    guessedScale = scale
    let heading: String = header.heading(of: .rating)
    let other: Int = scale == 10 ? 5 : 10
    log.note(
      "\(heading.quoted) was read as your rating out of \(Int(scale)). If it is out of \(other), import with "
        + "\(Self.option("rating\(other)", heading)).")
    draft.batch.undoAdvice = "An import replaces no rating, so run blossom undo before you try another scale."
    return scale
  }

  /// As it is typed in a shell.
  private static func option(_ field: String, _ heading: String) -> String {
    guard heading.allSatisfy({ $0.isLetter || $0.isNumber }) else { return "--columns \(field)=\(heading.wordKey)" }
    return "--columns \(field)=\(heading)"
  }
}
