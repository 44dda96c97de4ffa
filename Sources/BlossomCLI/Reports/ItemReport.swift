import Catalog
import Library
import Platform

/// An item as the command line prints it. Scripts rely on these field names.
struct ItemReport: Encodable {
  struct Offers: Encodable {
    let region: String
    let stream: [String]
    let rent: [String]
    let buy: [String]
    let credit: String = "JustWatch"

    init(_ availability: Availability) {
      region = availability.region
      stream = availability.stream
      rent = availability.rent
      buy = availability.buy
    }
  }

  struct Progress: Encodable {
    let watched: Int
    let aired: Int
    let status: String
    let rewatching: Bool

    init(_ show: ShowSummary) {
      watched = show.watched
      aired = show.aired
      status = show.state.rawValue
      rewatching = show.isRewatching
    }
  }

  let id: ItemID
  let kind: Kind
  let name: String
  let year: Int?
  var date: Day?
  let url: String?
  let overview: String?
  let rating: Double?
  let genres: [String]?
  let by: String?
  var note: String?
  let added: Day?
  let watched: Bool?
  var watchedOn: Day?
  var myRating: Int?
  var myNote: String?
  let viewings: Int?
  let lists: [String]?
  let unmatched: Bool?
  /// Why it is unmatched, or only guessed.
  let doubt: String?
  let progress: Progress?
  var season: Int?
  var episode: Int?
  var episodeName: String?
  var left: Int?
  let tagline: String?
  var minutes: Int?
  let ageRating: String?
  let cast: [String]?
  let trailer: String?
  var whereToWatch: Offers?

  init(_ item: Item, marks: Marks? = nil, detail: Detail? = nil) {
    id = item.id
    kind = item.kind
    name = item.name
    year = item.year
    date = item.date
    url = item.url
    overview = item.overview.nonEmpty
    rating = item.rating
    genres = item.genres.isEmpty ? nil : item.genres
    by = item.byline
    note = item.note
    added = marks.map { Day(localAt: $0.added) }
    watched = marks?.isWatched
    watchedOn = marks?.watchedOn
    myRating = marks?.rating
    viewings = item.kind == .tv ? nil : marks?.viewings
    lists = marks?.lists
    unmatched = marks.map { _ in item.awaitsMatch }
    doubt = marks?.doubt?.reason
    progress = marks?.show.map(Progress.init)
    tagline = detail?.tagline
    minutes = detail?.minutes
    ageRating = detail?.ageRating
    cast = detail?.cast.isEmpty == false ? detail?.cast.map(\.name) : nil
    trailer = detail?.trailer?.url
    whereToWatch = detail?.availability.map(Offers.init)
  }

  static func printJSON(_ value: some Encodable) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    try Console.print(String(decoding: encoder.encode(value), as: UTF8.self))
  }
}
