import Catalog
import Platform

/// One title as a file gives it.
package struct ImportRow: Equatable, Sendable {
  package static let years: ClosedRange<Int> = 1800...2200
  package static let nameLimit: Int = 1000
  package static let possibleAdded: ClosedRange<Int> = Title.possibleAdded

  @CompactItem package var item: Item
  package var added: Date?
  /// Of the whole title, and of its episodes.
  package var viewings: [ImportedViewing] = []
  package var rating: Int?
  /// For its entry on the watchlist. A note on a viewing is that viewing's.
  package var note: String?
  package var watchAgain: Bool = false
  /// Only Blossom's own JSON says this.
  package var isTakenOffWatchlist: Bool = false
  /// From a service's watchlist, as against its other lists.
  package var isOnWatchlist: Bool = false
  /// From a file of ratings as they stand now, which outranks a diary's.
  package var isRatingCurrent: Bool = false
  /// From a list without years, where a name is taken to mean the one saved title that has it.
  package var isBareName: Bool = false
  /// One of the rows that a diary has for a film, each with the rating of that day.
  package var isDiaryEntry: Bool = false
  /// From Blossom's own export, in which every row is an entry of its own.
  package var isExported: Bool = false
  /// The file has another entry of this name and year, so a saved title of that name could be either.
  package var hasTwin: Bool = false
  /// Ids from sources that an `Item` cannot name, such as Letterboxd's link.
  package var otherIDs: [TitleID] = []
  /// Its title's id in the library that exported it.
  package var exportedID: RecordID?
  /// What an export remembers of a guess.
  package var guess: ImportedGuess?
  package var show: ImportedShow = .init()
  package var places: [ImportedPlace] = []
  /// From Blossom's CSV, whose one day may be that of a show's latest episode.
  package var isSummary: Bool = false

  package init(item: Item, isBareName: Bool = false, otherIDs: [TitleID] = []) {
    self.item = item
    self.isBareName = isBareName
    self.otherIDs = otherIDs
  }

  /// Whether it has any viewing, even of a single episode.
  package var isWatched: Bool { !viewings.isEmpty }

  package var hasEpisodes: Bool { viewings.contains { $0.episode != nil } }

  /// The day of its latest viewing, where the file really gives one.
  package var watchedOn: Day? { viewings.filter { !$0.isDayEstimated }.compactMap(\.day).max() }

  /// The ids that the file vouches for.
  package var provenIDs: [TitleID] { item.titleIDs.adding(otherIDs).without(guess?.titleIDs ?? []) }
}

/// What a file says of a show, apart from its viewings.
package struct ImportedShow: Equatable, Sendable {
  /// Paused or dropped.
  package var status: ShowState?
  package var rewatchingSince: Day?
  package var numbering: ItemID.Source?
  /// By season.
  package var seasonRatings: [Int: Int]

  package init(
    status: ShowState? = nil, rewatchingSince: Day? = nil, numbering: ItemID.Source? = nil,
    seasonRatings: [Int: Int] = [:]
  ) {
    self.status = status
    self.rewatchingSince = rewatchingSince
    self.numbering = numbering
    self.seasonRatings = seasonRatings
  }
}

/// The name and year that a title came with, and the ids that only those led to.
package struct ImportedGuess: Codable, Equatable, Sendable {
  package var name: String
  package var year: Int?
  package var ids: [String]

  package var titleIDs: [TitleID] { [TitleID](written: ids) }
}
