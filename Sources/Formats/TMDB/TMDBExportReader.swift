import Catalog
import Library
import Platform

/// TMDB's ratings and watchlist, which have one header. Its column `Rating` is the public's, and is never read.
struct TMDBExportReader: TrackerReader {
  private let reading: ExportReading
  private let titles: RowCollector = .init()

  init(_ reading: ExportReading) { self.reading = reading }

  static func recognises(_ header: ExportHeader, name: String) -> Bool {
    guard header.has("TMDb ID"), !header.saysWhatWasWatched, !header.hasAny("Title", "Watched Date") else {
      return false
    }
    return header.has("Season Number", "Release Date") || header.has("Type", "Your Rating", "Date Rated")
  }

  func read(_ parts: [ExportPart]) throws {
    for part in parts { try reading.forEachRecord(of: part, read) }
    try titles.finish(into: reading.draft)
  }

  private func read(_ record: ExportRecord) throws {
    let name: String = record.name("Name")
    let type: String = record.keyword("Type")
    let rating: Int? = reading.rating(record["Your Rating"])
    let time: ExportTime? = try reading.time(record["Date Rated"])
    guard record.first(of: "Season Number", "Episode Number").isEmpty, !type.contains("episode") else {
      return try addEpisode(record, rating: rating, at: time)
    }
    // One number is given to both a film and a show, so the id means nothing without its type.
    guard let kind = Kind(rawValue: type), kind.isTitle else {
      throw SkippedRow.notATitle(name, type: type)
    }
    let year: Int? = reading.year(ofDate: record["Release Date"])
    let title = ExportTitle(kind: kind, name: name, year: year, tmdb: record["TMDb ID"], imdb: record["IMDb ID"])
    let index: Int = try titles.index(of: title, added: reading.moment(of: time))
    titles.rate(index, rating, at: time)
    if rating == nil { titles.batch.rows[index].watchAgain = true }
  }

  /// The row's ids are the episode's own, and only its IMDb id leads to the show.
  private func addEpisode(_ record: ExportRecord, rating: Int?, at time: ExportTime?) throws {
    let name: String = record.name("Name")
    guard let rating else { throw SkippedRow("\(name.quoted) is a part of a show, which a list can't hold.") }
    guard let id = ItemID(imported: record["IMDb ID"], kind: .movie), id.source == .imdb else {
      throw SkippedRow("\(name.quoted) is a part of a show, and has no IMDb id to tell which.")
    }
    var viewing = ImportedViewing(at: time)
    viewing.isDayEstimated = true
    viewing.rating = rating
    reading.addLooseEpisode(imdbID: id.key, name: name, viewing: viewing)
  }
}
