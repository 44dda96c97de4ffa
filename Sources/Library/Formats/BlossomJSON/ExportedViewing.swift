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
  /// With this, a library that imports the file and later syncs with its author has the viewing only once.
  var id: String?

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

extension [ExportedViewing] {
  /// An id is left out where an import would work out the same one.
  init(_ viewings: [Viewing]) {
    var imported: [ImportedViewing] = viewings.map {
      ImportedViewing(day: $0.day, episode: $0.reference, rewatch: $0.rewatch)
    }
    imported.numberRepeats()
    self = zip(viewings, imported).map { viewing, imported in
      var exported = ExportedViewing(viewing)
      if viewing.id != imported.id(under: viewing.header.title) { exported.id = viewing.id.base36 }
      return exported
    }
  }
}
