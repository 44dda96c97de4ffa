import Catalog
import Platform

/// One element of `items` in a JSON export. These names are a documented format.
struct ExportedEntry: Codable {
  static let format: String = "blossom-downloads"
  static let version: Int = 1

  enum CodingKeys: CodingKey {
    case item, added, watched, watchedOn, watchAgain, rating, viewings, otherIDs, guess
    case episodes, status, rewatchingSince, numbering, lists, note, seasonRatings, record, offWatchlist
  }

  var item: Item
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
  var guess: ExportedGuess?
  /// Apart from `viewings`, which an older Blossom takes to be of the whole show.
  var episodes: [ExportedViewing]?
  var status: String?
  var rewatchingSince: Day?
  var numbering: String?
  var lists: [ExportedPlace]?
  /// That of its entry on the watchlist.
  var note: String?
  var seasonRatings: [ExportedSeasonRating]?
  /// The id of a show's title, where an import would work out another. Under another title, a sync with the exporting
  /// library would list each episode twice.
  var record: String?

  init(_ entry: Entry, as listed: ListedEntry, places: [ExportedPlace]) {
    item = listed.item
    added = listed.marks.added
    watched = listed.marks.isWatched
    watchedOn = listed.marks.watchedOn
    if !entry.viewings.isEmpty && !entry.watchlistEntries.isEmpty { watchAgain = true }
    if entry.isTakenOffWatchlist { offWatchlist = true }
    rating = listed.marks.rating
    let whole = [ExportedViewing](entry.distinctViewings)
    let parts: [Viewing] = entry.episodeViewings.sorted(by: Viewing.isEarlier)
    if whole.count > 1 || !parts.isEmpty || whole.contains(where: \.saysMoreThanItsDay) { viewings = whole }
    if !parts.isEmpty { episodes = [ExportedViewing](parts) }
    status = entry.status?.rawValue
    rewatchingSince = entry.rewatchingSince
    numbering = entry.numbering?.rawValue
    if !places.isEmpty { lists = places }
    note = entry.watchlistRecords.lazy.compactMap(\.note).first
    let seasons: [ExportedSeasonRating] = entry.seasonRatings.sorted(by: <).map {
      ExportedSeasonRating(season: $0.key, rating: $0.value)
    }
    if !seasons.isEmpty { seasonRatings = seasons }
    let others: [String] = entry.foreignIDs
    if !others.isEmpty { otherIDs = others }
    let guessed: [String] = entry.ids.without(entry.provenPart(around: entry.lead).ids).map(\.text)
    if !guessed.isEmpty { guess = ExportedGuess(name: entry.lead.name, year: entry.lead.year, ids: guessed) }
    guard !parts.isEmpty else { return }
    let proven: [TitleID] = item.titleIDs.adding([TitleID](written: others)).without([TitleID](written: guessed))
    if entry.lead.id != RecordID(forTitleWith: proven) { record = entry.lead.id.base36 }
  }
}

struct ExportedSeasonRating: Codable {
  var season: Int
  var rating: Int
}

/// The name and year that a title came with, and the ids that only those led to.
struct ExportedGuess: Codable, Equatable, Sendable {
  var name: String
  var year: Int?
  var ids: [String]

  var titleIDs: [TitleID] { [TitleID](written: ids) }
}
