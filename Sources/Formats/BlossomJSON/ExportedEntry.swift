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
  /// Whose file the rating came from.
  var ratedBy: String?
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
  var episodeOrder: String?
  var keptWithUnplaced: Int?
  var lists: [ImportedPlace]?
  /// That of its entry on the watchlist.
  var note: String?
  var seasonRatings: [ExportedSeasonRating]?
  /// The id of a show's title, where an import would work out another. Under another title, a sync with the exporting
  /// library would list each episode twice.
  var record: String?

  init(_ exported: ExportRow, marks: Marks) {
    let row: ImportRow = exported.row
    item = ExportedItem(row.item)
    added = row.added
    watched = marks.isWatched
    watchedOn = marks.watchedOn
    if row.watchAgain { watchAgain = true }
    if row.isTakenOffWatchlist { offWatchlist = true }
    rating = row.rating
    ratedBy = row.ratedBy
    let all: [ExportedViewing] = row.viewings.enumerated().map { ExportedViewing($1, records: exported.records[$0]) }
    let whole: [ExportedViewing] = all.filter { $0.season == nil }
    if whole.count > 1 || row.hasEpisodes || whole.contains(where: \.saysMoreThanItsDay) { viewings = whole }
    if row.hasEpisodes { episodes = all.filter { $0.season != nil } }
    status = row.show.status?.rawValue
    rewatchingSince = row.show.rewatchingSince
    numbering = row.show.numbering?.rawValue
    episodeOrder = row.show.episodeOrder
    keptWithUnplaced = row.keptWithUnplaced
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
