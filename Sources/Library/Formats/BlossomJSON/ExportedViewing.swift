import Catalog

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

  var saysMoreThanItsDay: Bool { self != ExportedViewing(day: day) }
}

extension ExportedViewing {
  init(_ viewing: Viewing) {
    day = viewing.day
    if viewing.isDayEstimated { dayIsEstimated = true }
    season = viewing.reference?.season
    episode = viewing.episode
    episodeID = viewing.episodeID
    rating = viewing.rating
    note = viewing.note
    seenThrough = viewing.seenThrough
    rewatch = viewing.rewatch
  }
}
