import Catalog
import Platform

/// One element of `items` in a JSON export. These names are a documented format.
struct ExportedEntry: Codable {
  static let format: String = "blossom-downloads"
  static let version: Int = 1

  enum CodingKeys: CodingKey {
    case item, added, watched, watchedOn, watchAgain, rating, viewings, otherIDs, guess
  }

  var item: Item
  var added: Date?
  var watched: Bool?
  var watchedOn: Day?
  var watchAgain: Bool?
  var rating: Int?
  /// Left out where `watched` and `watchedOn` say it all.
  var viewings: [ExportedViewing]?
  /// Ids from sources that `item` cannot name.
  var otherIDs: [String]?
  var guess: ExportedGuess?

  init(_ entry: Entry, as listed: ListedEntry) {
    item = listed.item
    added = listed.marks.added
    watched = listed.marks.isWatched
    watchedOn = listed.marks.watchedOn
    watchAgain = listed.marks.isToWatchAgain ? true : nil
    rating = listed.marks.rating
    let all: [ExportedViewing] = entry.distinctViewings.map { ExportedViewing(day: $0.day, rating: $0.rating) }
    if all.count > 1 || all.contains(where: { $0.rating != nil }) { viewings = all }
    let others: [String] = entry.ids.filter { $0.itemID == nil }.map(\.text)
    if !others.isEmpty { otherIDs = others }
    let guessed: [String] = entry.ids.without(entry.provenPart(around: entry.lead).ids).map(\.text)
    if !guessed.isEmpty { guess = ExportedGuess(name: entry.lead.name, year: entry.lead.year, ids: guessed) }
  }
}

struct ExportedViewing: Codable {
  var day: Day?
  var rating: Int?
}

/// The name and year that a title came with, and the ids that only those led to.
struct ExportedGuess: Codable, Equatable, Sendable {
  var name: String
  var year: Int?
  var ids: [String]

  var titleIDs: [TitleID] { ids.prefix(64).compactMap(TitleID.init(written:)) }
}
