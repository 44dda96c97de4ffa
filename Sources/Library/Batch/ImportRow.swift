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
  package var isTakenOffWatchlist: Bool = false
  package var naming: Naming = .withYear
  package var scope: Scope = .title
  /// Ids from sources that an `Item` cannot name, such as Letterboxd's link.
  package var otherIDs: [TitleID] = []
  /// Its title's id in the library that exported it.
  package var exportedID: RecordID?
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
  /// The row that an import would make this entry from. Its viewings are the oldest first.
  init(_ entry: Entry, shownAs item: Item, places: [ImportedPlace]) {
    self.init(item: item, otherIDs: entry.ids.filter { $0.itemID == nil })
    let lead: Title = entry.lead
    added = entry.added
    rating = entry.rating
    viewings = Self.imported(entry.shownViewings.sorted(by: Viewing.isEarlier))
    watchAgain = !entry.viewings.isEmpty && !entry.watchlistEntries.isEmpty
    isTakenOffWatchlist = entry.isTakenOffWatchlist
    note = entry.watchlistRecords.lazy.compactMap(\.note).first
    self.places = places
    show = ImportedShow(
      status: entry.status, rewatchingSince: entry.rewatchingSince, numbering: entry.numbering,
      seasonRatings: entry.seasonRatings)
    let guessed: [String] = entry.ids.without(entry.provenPart(around: lead).ids).map(\.text)
    if !guessed.isEmpty { guess = ImportedGuess(name: lead.name, year: lead.year, ids: guessed) }
    // Under another title, a sync with this library would list each episode twice.
    if hasEpisodes && lead.id != RecordID(forTitleWith: provenIDs) { exportedID = lead.id }
  }

  /// An id is left out where an import would work out the same one.
  private static func imported(_ viewings: [Viewing]) -> [ImportedViewing] {
    var imported: [ImportedViewing] = viewings.map {
      ImportedViewing(
        day: $0.day, isDayEstimated: $0.isDayEstimated, rating: $0.rating, note: $0.note, episode: $0.reference,
        seenThrough: $0.seenThrough, rewatch: $0.rewatch)
    }
    imported.numberRepeats()
    for (index, viewing) in viewings.enumerated() where viewing.id != imported[index].id(under: viewing.header.title) {
      imported[index].exportedID = viewing.id
    }
    return imported
  }
}
