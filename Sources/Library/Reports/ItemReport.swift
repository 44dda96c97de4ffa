import Catalog
import Platform

/// An item as the command line prints it and a user's command reads it. Scripts rely on these field names.
package struct ItemReport: Encodable, Sendable {
  package struct Offers: Encodable, Sendable {
    package let region: String
    package let stream: [String]
    package let rent: [String]
    package let buy: [String]
    package let credit: String = "JustWatch"

    package init(_ availability: Availability) {
      region = availability.region
      stream = availability.stream
      rent = availability.rent
      buy = availability.buy
    }
  }

  package struct Progress: Encodable, Sendable {
    package let watched: Int
    package let aired: Int
    package let status: String
    package let rewatching: Bool

    package init(_ show: ShowSummary) {
      watched = show.watched
      aired = show.aired
      status = show.state.rawValue
      rewatching = show.isRewatching
    }
  }

  package struct Collection: Encodable, Sendable {
    package let name: String
    package let films: [ItemReport]
  }

  package let id: ItemID
  package let kind: Kind
  package let name: String
  package let year: Int?
  package var date: Day?
  package let url: String?
  package let overview: String?
  package let rating: Double?
  package let genres: [String]?
  package let by: String?
  package var note: String?
  package let added: Day?
  package let watched: Bool?
  package var watchedOn: Day?
  /// In the diary, and only where true.
  package var estimated: Bool?
  package var rewatch: Bool?
  package var myRating: Int?
  package var myNote: String?
  package let viewings: Int?
  package let lists: [String]?
  package private(set) var unmatched: Bool?
  /// Why it is unmatched, or only guessed.
  package private(set) var doubt: String?
  package let progress: Progress?
  package var season: Int?
  package var episode: Int?
  package var episodeName: String?
  package var left: Int?
  package var because: [String]?
  /// A person's films and shows, the best known first.
  package var work: [ItemReport]?
  package let tagline: String?
  package var minutes: Int?
  package let ageRating: String?
  package let cast: [String]?
  package let trailer: String?
  package var whereToWatch: Offers?
  package let collection: Collection?
  package var news: String?
  package private(set) var owned: Bool?
  /// In seconds.
  package private(set) var resumeAt: Int?

  package init(_ item: Item, marks: Marks? = nil, detail: Detail? = nil) {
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
    unmatched = marks.map { item.awaitsMatch || $0.doubt == .gone }
    doubt = marks?.doubt?.reason
    progress = marks?.show.map(Progress.init)
    tagline = detail?.tagline
    minutes = detail?.minutes
    ageRating = detail?.ageRating
    cast = if let detail, !detail.cast.isEmpty { detail.cast.map(\.name) } else { nil }
    trailer = detail?.trailer?.url
    collection = detail?.collection.map { Collection(name: $0.name, films: $0.films.map { ItemReport($0) }) }
    whereToWatch = detail?.availability.map(Offers.init)
  }

  /// Nil says that the user has no file of it.
  package mutating func note(_ files: OwnedTitle?) {
    guard kind.isTitle, id.videoKey == nil else { return }
    owned = files != nil
    resumeAt = files?.next?.resume?.position
  }

  /// For a card of files in Unmatched.
  package mutating func note(doubt: Doubt) {
    self.doubt = doubt.reason(forFiles: true)
    unmatched = doubt.isUnmatched
  }

  /// A report, or anything else, in the layout of all JSON that scripts are given.
  package static func json(_ value: some Encodable) throws -> String {
    String(decoding: try jsonBytes(value), as: UTF8.self)
  }

  package static func jsonBytes(_ value: some Encodable) throws -> Bytes {
    let encoder = JSONEncoder.stable()
    encoder.outputFormatting.insert(.prettyPrinted)
    return try encoder.encodeForPrinting(value)
  }
}
