import Catalog
import Platform

/// The store's tables. Every call runs inside a transaction that `StoreFile` has begun.
package final class Store {
  let database: Database
  let now: @Sendable () -> Date
  /// Who tells of the viewings that the user logs here.
  let witness: String
  /// Who tells of those that are played here.
  let playerWitness: String
  /// Nil for a copy that is not this machine's library.
  var shelfFile: ShelfFile?
  var filterCache: FilterCache?
  var listingSQL: ListingSQL?
  /// The library's clock, once this transaction has moved it.
  var clock: LibraryClock?

  /// `machine` is needed only where the user's changes are made.
  init(_ database: Database, now: @escaping @Sendable () -> Date, machine: String = "") {
    self.database = database
    witness = "hand " + machine
    playerWitness = "player " + machine
    self.now = now
  }

  var today: Day { Day(localAt: now()) }

  /// Counts the writes that a screen could show.
  func revision() throws -> Int? { try database.integer("SELECT revision FROM state") }

  /// Nil if there is none, or it is deleted.
  func title(_ id: RecordID) throws -> Title? {
    let found: [Title] = try records(of: id)
    return found.first
  }

  /// The entry that a title is part of.
  func entry(holding id: RecordID) throws -> Entry? {
    try entries(around: id).first { $0.titles.contains { $0.id == id } }
  }

  /// The entries of a title, and of all that are linked to it by a proven or guessed id.
  func entries(around start: RecordID) throws -> [Entry] {
    var seen: Set<RecordID> = []
    var waiting: [RecordID] = [start]
    var titles: [Entry] = []
    while let id = waiting.popLast() {
      guard seen.insert(id).inserted, let title = try title(id) else { continue }
      var alone = Entry(title)
      alone.viewings = try records(of: id)
      alone.ratings = try records(of: id)
      alone.listEntries = try records(of: id)
      titles.append(alone)
      waiting += try (alone.ids + title.guess).flatMap(self.titles(with:))
    }
    return Identity.entries(among: titles)
  }

  /// The titles that have an id, as proof or as a guess.
  func titles(with id: TitleID) throws -> [RecordID] {
    try database.recordIDs("SELECT title FROM title_ids WHERE id = ?", id.key)
  }

  /// Oldest first.
  func dismissals() throws -> [Dismissal] {
    try database.all(Dismissal.table.selectSQL + " ORDER BY created", read: Dismissal.init)
  }

  func records<Kept: Record>(of title: RecordID) throws -> [Kept] {
    try database.all(Kept.table.selectByTitleSQL, title.number, read: Kept.init)
  }
}
