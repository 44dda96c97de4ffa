import Catalog
import Platform

/// One title as a file gives it.
struct ImportRow: Equatable, Sendable {
  static let years: ClosedRange<Int> = 1800...2200
  static let nameLimit: Int = 1000

  @CompactItem var item: Item
  var added: Date?
  /// Of the whole title, and of its episodes.
  var viewings: [ImportedViewing] = []
  var rating: Int?
  /// For its entry on the watchlist. A note on a viewing is that viewing's.
  var note: String?
  var watchAgain: Bool = false
  /// Only Blossom's own JSON says this.
  var isTakenOffWatchlist: Bool = false
  /// From a service's watchlist, as against its other lists.
  var isOnWatchlist: Bool = false
  /// From a file of ratings as they stand now, which outranks a diary's.
  var isRatingCurrent: Bool = false
  /// From a list without years, where a name is taken to mean the one saved title that has it.
  var isBareName: Bool = false
  /// One of the rows that a diary has for a film, each with the rating of that day.
  var isDiaryEntry: Bool = false
  /// From Blossom's own export, in which every row is an entry of its own.
  var isExported: Bool = false
  /// The file has another entry of this name and year, so a saved title of that name could be either.
  var hasTwin: Bool = false
  /// Ids from sources that an `Item` cannot name, such as Letterboxd's link.
  var otherIDs: [TitleID] = []
  /// Its title's id in the library that exported it.
  var exportedID: RecordID?
  /// What an export remembers of a guess.
  var guess: ExportedGuess?
  var show: ImportedShow = .init()
  var places: [ExportedPlace] = []
  /// From Blossom's CSV, whose one day may be that of a show's latest episode.
  var isSummary: Bool = false

  /// Whether it has any viewing, even of a single episode.
  var isWatched: Bool { !viewings.isEmpty }

  var hasEpisodes: Bool { viewings.contains { $0.episode != nil } }

  /// The day of its latest viewing, where the file really gives one.
  var watchedOn: Day? { viewings.filter { !$0.isDayEstimated }.compactMap(\.day).max() }

  /// The ids that the file vouches for.
  var provenIDs: [TitleID] { item.titleIDs.adding(otherIDs).without(guess?.titleIDs ?? []) }
}

/// What a file says of a show, apart from its viewings.
struct ImportedShow: Equatable, Sendable {
  /// Paused or dropped.
  var status: ShowState?
  var rewatchingSince: Day?
  var numbering: ItemID.Source?
  /// By season.
  var seasonRatings: [Int: Int] = [:]
}
