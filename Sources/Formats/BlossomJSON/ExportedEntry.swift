import Catalog
import Library
import Platform

/// One element of `items` in a JSON export. These names are a documented format.
struct ExportedEntry: Codable {
  static let format: String = "blossom-downloads"
  static let version: Int = 1

  var item: ExportedItem
  var added: Date?
  var watched: Bool?
  var watchedOn: Day?
  var watchAgain: Bool?
  var offWatchlist: Bool?
  var rating: Int?
  /// Those of the whole title. Left out where `watched` and `watchedOn` say it all.
  var viewings: [ExportedViewing]?
  /// Ids from sources that `item` cannot name.
  var otherIDs: [String]?
  var guess: ImportedGuess?
  /// Apart from `viewings`, which an older Blossom takes to be of the whole show.
  var episodes: [ExportedViewing]?
  var status: String?
  var rewatchingSince: Day?
  var numbering: String?
  var lists: [ImportedPlace]?
  /// That of its entry on the watchlist.
  var note: String?
  var seasonRatings: [ExportedSeasonRating]?
  /// The id of a show's title, where an import would work out another. Under another title, a sync with the exporting
  /// library would list each episode twice.
  var record: String?

  init(_ row: ImportRow, marks: Marks) {
    item = ExportedItem(row.item)
    added = row.added
    watched = marks.isWatched
    watchedOn = marks.watchedOn
    if row.watchAgain { watchAgain = true }
    if row.isTakenOffWatchlist { offWatchlist = true }
    rating = row.rating
    let whole: [ExportedViewing] = row.viewings.filter { $0.episode == nil }.map(ExportedViewing.init)
    if whole.count > 1 || row.hasEpisodes || whole.contains(where: \.saysMoreThanItsDay) { viewings = whole }
    if row.hasEpisodes { episodes = row.viewings.filter { $0.episode != nil }.map(ExportedViewing.init) }
    status = row.show.status?.rawValue
    rewatchingSince = row.show.rewatchingSince
    numbering = row.show.numbering?.rawValue
    if !row.places.isEmpty { lists = row.places }
    note = row.note
    let seasons: [ExportedSeasonRating] = row.show.seasonRatings.sorted(by: <).map {
      ExportedSeasonRating(season: $0.key, rating: $0.value)
    }
    if !seasons.isEmpty { seasonRatings = seasons }
    if !row.otherIDs.isEmpty { otherIDs = row.otherIDs.map(\.text) }
    guess = row.guess
    record = row.exportedID?.base36
  }
}

struct ExportedSeasonRating: Codable {
  var season: Int
  var rating: Int
}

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
