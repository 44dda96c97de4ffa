import Catalog
import Library
import Platform

/// Reads the values of the current row. One that cannot be read is left out, and the user is told.
extension ExportReading {
  /// Only a show has a status, so films that were given up go on a list of this name.
  static let droppedFilms: String = "Dropped"
  /// Trakt and Simkl write the first moments of 1970 for a day that is unknown.
  private static let unknownDay: Day? = Day(year: 1970, month: 1, day: 1)
  /// In seconds. A shorter play is only a look.
  private static let shortestViewing: Int = 5 * 60
  private static let numberLimit: Int = 1_000_000

  /// Nil stands for a length that is not known.
  static func requireViewing(ofSeconds seconds: Int?) throws(SkippedRow) {
    if let seconds, seconds < shortestViewing { throw SkippedRow("It was played for less than five minutes.") }
  }

  func leaveOut(_ value: String, expected: String) { log.leaveOut(value, at: place, expected: expected) }

  func year(_ text: String) -> Int? {
    guard !text.isEmpty, text != "0" else { return nil }
    let year: Int? = CellValue.year(text)
    if year == nil { leaveOut(text, expected: "a year") }
    return year
  }

  /// The year of a day of release, which needs neither a zone nor the order of day and month.
  func year(ofDate text: String) -> Int? {
    guard !text.isEmpty, !text.hasPrefix("0001") else { return nil }
    return dates.writtenDate(text)?.year ?? year(text)
  }

  /// From 1 to 10. `scale` is the best rating that the format has, and zero is none.
  func rating(_ text: String, outOf scale: Double = 10) -> Int? {
    guard !text.isEmpty else { return nil }
    let number: Double? = CellValue.number(text)
    if number == 0 { return nil }
    if let number, number > 0, number <= scale { return RatingScale.clamped(Int((number * 10 / scale).rounded())) }
    leaveOut(text, expected: scale == 5 ? "a rating from 0.5 to 5" : "a rating from 1 to 10")
    return nil
  }

  func note(_ text: String?) -> String? { log.checked(note: text?.paragraphs, at: place) }

  /// The day as it is written, whatever time follows it.
  func day(_ text: String) throws -> Day? {
    guard !text.isEmpty, !text.hasPrefix("0001-") else { return nil }
    return try dates.day(text, at: place, telling: log) {
      let proven: Set<DateOrder> = table?.provenDateOrders ?? []
      if proven.isEmpty, let usual = table?.usualDateOrder { return usual }
      // One spreadsheet saved all of the export's files.
      return proven.only ?? provenDateOrders.only
    }
  }

  /// A time in UTC, or with its offset.
  func time(_ text: String) throws -> ExportTime? {
    guard let written = try day(text), written != Self.unknownDay else { return nil }
    return ExportTime(written, timeIn: text)
  }

  func time(_ value: JSON) throws -> ExportTime? { try time(value.cell) }

  func moment(of time: ExportTime?) -> Date? { time?.moment ?? start(of: time?.day) }

  func start(of day: Day?) -> Date? { day.map { dates.start(of: $0) } }

  func season(_ text: String) throws -> Int {
    guard let season = CellValue.wholeNumber(text), (0...Self.numberLimit).contains(season) else {
      throw SkippedRow("It has no season number.")
    }
    return season
  }

  func episode(season: String, number: String) throws -> EpisodeReference {
    guard let number = CellValue.wholeNumber(number), (0...Self.numberLimit).contains(number) else {
      throw SkippedRow("It has no episode number.")
    }
    return EpisodeReference(season: try self.season(season), number: number)
  }

  /// Reads one of the many episodes in a show's element. If it cannot be read, it alone is left out.
  func nestedEpisode(season: JSON, number: JSON) -> EpisodeReference? {
    do { return try episode(season: season.cell, number: number.cell) } catch {
      leaveOut("S\(season.cell) E\(number.cell)", expected: "an episode")
      return nil
    }
  }

  /// Keeps a rated episode of which the file has only the IMDb id, so that its show can be found later.
  func addLooseEpisode(imdbID: String, name: String, viewing: ImportedViewing) {
    let episode = LooseEpisode(clue: .imdbID(imdbID), name: name, viewing: viewing, file: log.member, place: place)
    draft.batch.looseEpisodes.append(episode)
  }

  /// Adds a list, and returns the name that it goes by. With `isNew`, a name that is taken gets a number.
  func addList(named given: String, description: String? = nil, isNew: Bool = false) throws -> String? {
    let whole: String = given.tidied.nonEmpty ?? "Untitled"
    var stem = whole
    if whole.count > ListName.limit { stem = whole.prefix(ListName.limit - 8) + "…" }
    var name = stem
    var copy = 1
    while isNew && draft.batch.lists[ListName.key(of: name)] != nil {
      copy += 1
      name = "\(stem.prefix(ListName.limit - 7)) (\(copy))"
    }
    if name != whole && draft.batch.lists[ListName.key(of: name)] == nil {
      log.note("The list \(whole.quoted) came in as \(name.quoted), since its name is too long or taken.")
    }
    return try draft.add(ImportedList(name: name, description: description))
  }
}

extension JSON {
  /// A plain value as a table would have it, so that both are read the same way. Empty for anything else.
  var cell: String {
    if let string { return String(string.unicodeScalars.prefix(2 * ImportRow.nameLimit)).tidied }
    if let integer { return String(integer) }
    return number?.description ?? flag?.description ?? ""
  }
}
