import Library

/// What `import --json` prints. These names are a documented format.
struct ImportJSON: Encodable {
  struct Title: Encodable {
    let id: String
    let name: String
    let year: Int?
    let unmatched: Bool
    let matchedTo: String?
    let reason: String
  }

  struct Row: Encodable {
    let file: String?
    let place: String
    let reason: String
  }

  struct Columns: Encodable {
    let file: String?
    let columns: [String]
  }

  let dryRun: Bool
  let formats: [String]
  let rows: Int
  let new: Int
  let updated: Int
  let unchanged: Int
  let guessed: Int
  let unmatched: Int
  let skipped: Int
  let titles: Int
  let viewings: Int
  let ratings: Int
  let lists: Int
  let unplaced: Int
  let joined: Int
  let corrected: Int
  let deleted: Int
  let doubtful: [Title]
  let skippedRows: [Row]
  let unusedColumns: [Columns]
  let unusedFiles: [String]
  let notes: [String]

  init(_ report: ImportReport, isDryRun: Bool) {
    dryRun = isDryRun
    formats = report.formats
    rows = report.rows
    new = report.new
    updated = report.updated
    unchanged = report.unchanged
    guessed = report.guessed
    unmatched = report.unmatched
    skipped = report.skipped.count
    titles = report.titles
    viewings = report.viewings
    ratings = report.ratings
    lists = report.lists
    unplaced = report.unplaced
    joined = report.joined
    corrected = report.corrected
    deleted = report.deleted
    doubtful = report.doubtful.map { title in
      Title(
        id: title.item.id.description, name: title.name, year: title.year, unmatched: title.doubt.isUnmatched,
        matchedTo: title.doubt.isUnmatched ? nil : title.item.nameAndYear, reason: title.doubt.reason)
    }
    skippedRows = report.skipped.map { Row(file: $0.file, place: $0.place.description, reason: $0.reason) }
    unusedColumns = report.unusedColumns.map { Columns(file: $0.file, columns: $0.names) }
    unusedFiles = report.unusedFiles
    notes = report.notes
  }
}
