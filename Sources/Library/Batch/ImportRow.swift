import Catalog
import Platform

/// One title as a file gives it.
package struct ImportRow: Equatable, Sendable {
  /// How far its name shows which saved title it is.
  package enum Naming: Sendable {
    case withYear
    /// Its year came off the same line as its name, and may be a part of that.
    case typed
    /// From a list without years, where a name is taken to mean the one saved title that has it.
    case bare
    /// Its source has another entry of this name and year, so a saved title of that name could be either.
    case shared
  }

  /// How much of a library's entry it is.
  package enum Scope: Sendable {
    /// What another service or a person's list says of one title.
    case title
    /// All of an entry, with the titles that a guess had joined to it.
    case entry
    /// An entry in brief, whose one day may be that of a show's latest episode.
    case summary
  }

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
  /// It belongs on the watchlist even if it was watched.
  package var watchAgain: Bool = false
  /// It is on the file's watchlist, or followed there. A title that is only rated or listed is not.
  package var isWanted: Bool = true
  package var isTakenOffWatchlist: Bool = false
  /// Whose ratings of the title and its seasons these are. Nil in Blossom's own exports.
  package var ratedBy: String?
  /// Its file says that it is a film or a show.
  package var isKindSure: Bool = false
  package var naming: Naming = .withYear
  package var scope: Scope = .title
  /// Ids from sources that an `Item` cannot name, such as Letterboxd's link.
  package var otherIDs: [TitleID] = []
  /// Its title's id in the library that exported it.
  package var exportedID: RecordID?
  /// As `Title.keptWithUnplaced`.
  package var keptWithUnplaced: Int?
  /// What an export remembers of a guess.
  package var guess: ImportedGuess?
  package var show: ImportedShow = .init()
  package var places: [ImportedPlace] = []

  package init(item: Item, otherIDs: [TitleID] = []) {
    self.item = item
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
  package var episodeOrder: String?
  /// By season.
  package var seasonRatings: [Int: Int] = [:]
}

/// The name and year that a title came with, and the ids that only those led to.
package struct ImportedGuess: Codable, Equatable, Sendable {
  package var name: String
  package var year: Int?
  package var ids: [String]

  package var titleIDs: [TitleID] { [TitleID](written: ids) }
}

extension ImportRow {
  /// Names the witness of whatever has none yet.
  package mutating func attribute(to witness: String) {
    ratedBy = ratedBy ?? witness
    for index in viewings.indices where viewings[index].witness == nil { viewings[index].witness = witness }
  }
}
