import Catalog
import Library

/// One element of `viewings` or `episodes` in a JSON export.
struct ExportedViewing: Codable, Equatable {
  var day: Day?
  /// The day is only when a file said that it was logged or rated.
  var dayIsEstimated: Bool?
  var season: Int?
  var episode: Int?
  var episodeID: String?
  var rating: Int?
  var note: String?
  var seenThrough: Day?
  var rewatch: Day?
  /// With this, a library that imports the file and later syncs with its author has the viewing only once.
  var id: String?

  var saysMoreThanItsDay: Bool { self != ExportedViewing(day: day) }
}

extension ExportedViewing {
  init(_ viewing: ImportedViewing) {
    day = viewing.day
    if viewing.isDayEstimated { dayIsEstimated = true }
    season = viewing.episode?.season
    episode = viewing.episode?.number
    episodeID = viewing.episode?.id
    rating = viewing.rating
    note = viewing.note
    seenThrough = viewing.seenThrough
    rewatch = viewing.rewatch
    id = viewing.exportedID?.base36
  }
}
