import Catalog
import Library
import Platform

/// Letterboxd's export. Its films have no ids, so each record stays a row until namesakes have been told apart.
final class LetterboxdReader: TrackerReader {
  /// In the order of reading. The diary goes first, since only it knows the day on which a film was really watched.
  private enum Sheet: CaseIterable {
    case diary, reviews, watched, ratings, watchlist, likes, list, links
    /// Watched films, the watchlist and likes have one header, and this has no name to say which it is, or says two.
    case unclear
    /// The same under a name of the user's own. Its films are saved, and nothing else is said of them.
    case unnamed

    init(of part: ExportPart) {
      let header: ExportHeader = part.table?.header ?? ExportHeader([])
      if header.hasOnly("Date", "Content") {
        self = .links
      } else if !header.has("Letterboxd URI") {
        self = .list
      } else if header.has("Review", "Rewatch") {
        self = .reviews
      } else if header.has("Rewatch") {
        self = .diary
      } else if let named = Sheet(namedBy: part) {
        self = named
      } else if header.has("Rating") {
        self = .ratings
      } else if part.folder == "likes" || part.isNamed("likes") || part.name == "films.csv" {
        self = .likes
      } else if part.isFromPipe || part.isNamed("watched") {
        self = .unclear
      } else {
        self = .unnamed
      }
    }

    init?(namedBy part: ExportPart) {
      // The whole name goes first, since `not-watched.csv` has the word too.
      if part.statusByName == .toWatch {
        self = .watchlist
      } else if part.isNamed("watched") != part.isNamed("watchlist") {
        self = if part.isNamed("watched") { .watched } else { .watchlist }
      } else {
        return nil
      }
    }
  }

  private let reading: ExportReading
  private var reviews: LetterboxdReviews = .init()
  /// The rows that have each tag.
  private var tagged: [String: [Int]] = [:]

  init(_ reading: ExportReading) { self.reading = reading }

  static func recognises(_ header: ExportHeader, name: String) -> Bool {
    // With ids, it is the format that Letterboxd imports, which anyone may write.
    guard !header.saysWhatWasWatched, !header.hasAny("tmdbID", "imdbID", "Your Rating") else { return false }
    if header.has("Name", "Letterboxd URI") { return true }
    if header.has("Date", "Content") { return header.hasOnly("Date", "Content") }
    return header.has("Date", "Name", "Tags", "URL", "Description") && !header.has("Year")
  }

  func read(_ parts: [ExportPart]) throws {
    let hasReviews = parts.contains { Sheet(of: $0) == .reviews }
    let firstRow = reading.draft.rows.count
    for sheet in Sheet.allCases {
      for part in parts where Sheet(of: part) == sheet {
        switch sheet {
        case .list: try readList(part)
        case .links: try skipLinks(in: part)
        case .unclear: try refuseAnyRow(of: part)
        default: try read(part, as: sheet, expectingReviews: hasReviews)
        }
      }
      if sheet == .reviews { reading.draft.makeDiary(of: firstRow..<reading.draft.rows.count) }
    }
    try addTags()
  }

  private func read(_ part: ExportPart, as sheet: Sheet, expectingReviews: Bool) throws {
    try reading.forEachRecord(of: part) { record in
      let index: Int = try read(record, of: sheet)
      if sheet == .diary && expectingReviews {
        reviews.remember(reading.draft.rows[index], at: index, link: record["Letterboxd URI"])
      }
    }
    if sheet == .unnamed && part.hasRows {
      reading.log.note(
        "\(part.member ?? "The file") \(UnclearFile.letterboxdFilms) Until then, its films are only in Everything.")
    }
  }

  private func refuseAnyRow(of part: ExportPart) throws {
    try reading.forEachRecord(of: part) { _ in throw FileError.unclear(file: part.member, .letterboxdFilms) }
  }

  /// Liked lists and reviews. Inside an export, naming the file as unused says enough.
  private func skipLinks(in part: ExportPart) throws {
    guard part.member == nil else { return }
    try reading.forEachRecord(of: part) { _ in throw SkippedRow("It is only a link to a list or a review.") }
  }

  /// Returns the index of the row that took the record.
  private func read(_ record: ExportRecord, of sheet: Sheet) throws -> Int {
    var row: ImportRow = try film(in: record)
    let loggedOn: Day? = try reading.day(record["Date"])
    let watchedOn: Day? = try reading.day(record["Watched Date"])
    row.added = reading.start(of: loggedOn)
    row.rating = reading.rating(record["Rating"], outOf: 5)
    let isDiaryEntry = sheet == .diary || sheet == .reviews
    // In a diary, a link names the viewing and not the film.
    if !isDiaryEntry, let link = TitleID(letterboxdLink: record["Letterboxd URI"]) { row.otherIDs = [link] }
    if isDiaryEntry || sheet == .watched || watchedOn != nil || row.rating != nil {
      row.viewings = [ImportedViewing(day: watchedOn ?? loggedOn, isDayEstimated: watchedOn == nil && loggedOn != nil)]
    }
    if isDiaryEntry {
      row.viewings[0].setOwnID(record["Letterboxd URI"].trimmingPrefix("https://boxd.it/").description)
    }
    // Letterboxd takes a film off the watchlist when it is watched, so one that is both was put back on purpose.
    row.watchAgain = sheet == .watchlist && !row.isWatched
    if sheet == .likes, let list = try reading.addList(named: "Likes") { row.places = [ImportedPlace(name: list)] }
    var index = reading.draft.rows.count
    if sheet == .reviews && row.isWatched {
      row.viewings[0].note = prose(record.paragraphs("Review"))
      index = reviews.add(row, link: record["Letterboxd URI"], to: &reading.draft.rows)
    } else {
      reading.draft.rows.append(row)
    }
    for tag in record["Tags"].split(separator: ",") {
      if let name = String(tag).trimmed.nonEmpty { tagged[name, default: []].append(index) }
    }
    return index
  }

  private func film(in record: ExportRecord) throws -> ImportRow {
    var row: ImportRow = try ExportTitle(kind: .movie, name: record.name("Name"), year: reading.year(record["Year"]))
      .row()
    row.naming = if record.table.position(of: "Year") == nil { .bare } else { .withYear }
    return row
  }

  /// A list's file holds two tables: one record about the list, and then its films.
  private func readList(_ part: ExportPart) throws {
    guard let about = part.table else { return }
    reading.open(part)
    var records: CSVReader = about.records
    var list: String?
    while let record = records.next() {
      let header = ExportHeader(record.cells)
      if header.has("Name", "Year") || header.has("Name", "Position") {
        if list == nil { list = try reading.addList(named: String(part.name.prefix { $0 != "." }), isNew: true) }
        try readFilms(of: part, in: ExportTable(header: header, records: records), onto: list)
        break
      }
      try reading.handleRow(at: .line(record.line), of: part) {
        guard list == nil else { throw SkippedRow("It comes before the header of the list's films.") }
        let written = ExportRecord(table: about, record: record)
        let description: String? = prose(written.paragraphs("Description"))
        list = try reading.addList(named: written.name("Name"), description: description, isNew: true)
      }
    }
    reading.reportUnused(about.unusedColumns)
  }

  private func readFilms(of part: ExportPart, in table: ExportTable, onto list: String?) throws {
    try reading.forEachRecord(of: part, in: table) { record in
      var row: ImportRow = try film(in: record)
      if let link = TitleID(letterboxdLink: record.first(of: "URL", "Letterboxd URI")) { row.otherIDs = [link] }
      let note: String? = prose(record.paragraphs("Description"))
      if let list { row.places = [ImportedPlace(name: list, place: record.integer("Position"), note: note)] }
      reading.draft.rows.append(row)
    }
  }

  /// Tags go last and the most used first, so that too many of them cost no other list.
  private func addTags() throws {
    var leftOut = 0
    for (tag, indices) in tagged.sorted(by: { ($1.value.count, $0.key) < ($0.value.count, $1.key) }) {
      guard reading.draft.batch.lists.count < ImportBatch.listLimit else {
        leftOut += 1
        continue
      }
      guard let list = try reading.addList(named: tag) else { continue }
      for index in indices { reading.draft.rows[index].places.append(ImportedPlace(name: list)) }
    }
    if leftOut > 0 {
      reading.log.note(
        "An import can hold 2,000 lists, so the \(counted(leftOut, "least used tag")) made none.")
    }
  }

  private func prose(_ html: String) -> String? { reading.note(LetterboxdHTML.text(of: html)) }
}
