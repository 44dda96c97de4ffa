import Catalog
import Platform

/// Which column of a table holds what.
struct TableHeader {
  enum Column: Int, CaseIterable {
    case name, originalName, year, kind, byline, url
    case id, otherIDs, imdbID, tmdbID, letterboxdURI
    case added, watched, watchedOn, ratedOn, released, rewatch, watchAgain
    /// Out of 5 at Letterboxd, and of either 5 or 10 elsewhere.
    case stars
    case rating
    case diaryNotes

    /// In lower case, with letters and digits only. The first that a header has is used.
    fileprivate var headings: [String] {
      switch self {
      case .name: ["title", "name", "movietitle", "filmtitle", "moviename", "filmname", "film", "movie", "titles"]
      case .originalName: ["originaltitle"]
      case .year: ["year", "releaseyear"]
      case .kind: ["titletype", "kind", "type"]
      case .byline: ["directors", "director", "by"]
      case .url: ["url"]
      case .id: ["id"]
      case .otherIDs: ["otherids"]
      case .imdbID: ["const", "imdbid", "tconst"]
      case .tmdbID: ["tmdbid"]
      case .letterboxdURI: ["letterboxduri"]
      case .added: ["added", "dateadded", "created", "date"]
      case .watched: ["watched", "seen"]
      case .watchedOn: ["watcheddate", "datewatched", "watchedon"]
      case .ratedOn: ["daterated"]
      case .released: ["releasedate", "releasedatemonthdayyear"]
      case .rewatch: ["rewatch"]
      case .watchAgain: ["watchagain"]
      case .stars: ["rating", "myrating"]
      case .rating: ["yourrating", "yourated", "rating10"]
      case .diaryNotes: ["diarynotes"]
      }
    }
  }

  let cells: [String]
  /// By column.
  private let positions: [Int?]

  init(_ cells: [String]) {
    self.cells = cells
    let headings: [String] = cells.map { $0.prefix(60).lowercased().filter { $0.isLetter || $0.isNumber } }
    positions = Column.allCases.map { $0.headings.lazy.compactMap(headings.firstIndex).first }
  }

  /// How many of its columns are known ones.
  var known: Int { positions.count { $0 != nil } }

  var namesTitles: Bool { [.name, .originalName, .imdbID, .tmdbID].contains(where: has) }

  /// How surely this is the header of the titles. A Letterboxd list has another above it, which lacks the year.
  var score: Int { known + (has(.year) ? 2 : 0) }

  func has(_ column: Column) -> Bool { positions[column.rawValue] != nil }

  /// Empty where the table or the record has no such cell.
  func cell(_ column: Column, of record: CSVReader.Record) -> String {
    guard let position = positions[column.rawValue], let cell = record.cells[safe: position] else { return "" }
    return CSVCell.unguarded(cell)
  }
}
