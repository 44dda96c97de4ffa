import Catalog
import Library
import Platform

/// The rows that Letterboxd's importers take, with a count of what they cannot.
struct LetterboxdExport {
  enum File {
    case diary, watchlist

    var header: [String] {
      let film: [String] = ["tmdbID", "imdbID", "LetterboxdURI", "Title", "Year", "Directors"]
      switch self {
      // Letterboxd ignores the last. With it, Blossom keeps a film that is in both files on To Watch.
      case .diary: return film + ["WatchedDate", "Rating10", "Rewatch", "Review", "WatchAgain"]
      case .watchlist: return film
      }
    }
  }

  private static let sizeLimit: Int = 1_000_000

  private var leftOut: Int = 0
  private var undated: Int = 0
  private var ratedSince: Int = 0
  private var ratedUnseen: Int = 0
  private var hasReviews: Bool = false

  /// `size` is the whole file's, in bytes.
  func notes(size: Int) -> [String] {
    var notes: [String] = []
    if leftOut > 0 {
      notes.append("Left out \(counted(leftOut, "item")): Letterboxd takes films, not series or other kinds.")
    }
    if undated > 0 {
      notes.append("The day of \(counted(undated, "viewing")) is not known, so Letterboxd gets no diary entry for it.")
    }
    if ratedSince > 0 {
      notes.append(
        "You rated \(counted(ratedSince, "film")) differently since the latest viewing. The file has the viewing's rating."
      )
    }
    if ratedUnseen > 0 {
      notes.append(
        "Left out the rating of \(counted(ratedUnseen, "unwatched film")), which Letterboxd would mark as seen.")
    }
    if hasReviews { notes.append("Your notes are in the file as reviews, which others can read on Letterboxd.") }
    if size > Self.sizeLimit {
      let how: String = hasReviews ? "between rows (a review can span lines)" : "with split -C 900k"
      notes.append("Letterboxd takes 1 MB a file. Split this one \(how), and put its first line atop each part.")
    }
    return notes
  }

  mutating func rows(of row: ImportRow, marks: Marks, for file: File) -> [[String?]] {
    let item = row.item
    let isToWatch = marks.isToWatch
    guard item.kind == .movie else {
      switch file {
      case .diary where row.viewings.isEmpty, .watchlist where !isToWatch: break
      default: leftOut += 1
      }
      return []
    }
    let tmdb: String? = item.allIDs.first { $0.source == .tmdb && $0.kind == .movie }?.key
    let imdb: String? = item.allIDs.first { $0.source == .imdb }?.key
    let year: String? = item.year?.description
    let film: [String?] = [tmdb, imdb, Self.link(among: row.otherIDs), item.name, year, item.byline]
    switch file {
    case .diary:
      let watchAgain: String? = marks.isToWatchAgain ? "true" : nil
      return viewings(of: row).map { film + $0 + [watchAgain] }
    case .watchlist: return isToWatch ? [film] : []
    }
  }

  /// Oldest first. The film's rating goes with the latest viewing, since the format has no other place for it.
  private mutating func viewings(of row: ImportRow) -> [[String?]] {
    var viewings: [ImportedViewing] = row.viewings.filter { $0.episode == nil }
    if let rating = row.rating {
      if let last = viewings.indices.last {
        viewings[last].rating = viewings[last].rating ?? rating
        if viewings[last].rating != rating { ratedSince += 1 }
      } else {
        ratedUnseen += 1
      }
    }
    undated += viewings.count(where: \.isVague)
    if viewings.contains(where: { $0.note != nil }) { hasReviews = true }
    return viewings.enumerated().map { index, viewing in
      // A day that only stands in would become a diary entry that never happened.
      let day: Day? = viewing.isVague ? nil : viewing.day
      let review: String? = viewing.note.map(LetterboxdHTML.review)
      return [day?.description, viewing.rating?.description, String(index > 0), review]
    }
  }

  /// It finds the film exactly, even one that Blossom never matched.
  private static func link(among ids: [TitleID]) -> String? {
    for id in ids {
      guard let key = id.text.split(separator: ":").last else { continue }
      if id.text.hasPrefix("boxd:") { return "https://boxd.it/\(key)" }
      if id.isLetterboxdPage { return "https://letterboxd.com/film/\(key)/" }
    }
    return nil
  }
}
