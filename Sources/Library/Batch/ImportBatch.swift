import Catalog
import Platform

/// All that one import brings, from wherever it came.
package struct ImportBatch: Equatable, Sendable {
  /// In bytes, once unpacked. A sync has the same limits.
  package static let sizeLimit: Int = 200 << 20
  package static let rowLimit: Int = 500_000
  package static let listLimit: Int = 2000

  /// What the history calls its source, such as `letterboxd.zip`.
  package var source: String = ""
  package var author: PastChange.Author = .you
  /// What the history calls the change, where that is not the import of a file.
  package var summary: String?
  /// `add` makes them, so that a title is written once however often it comes.
  package var rows: [ImportRow] = []
  /// By `ListName.key`.
  package var lists: [String: ImportedList] = [:]
  package var dismissals: [ImportedDismissal] = []
  package var looseEpisodes: [LooseEpisode] = []
  package var misreadRows: [MisreadRow] = []
  /// The start of the report: what was read, and what was passed over.
  package var report: ImportReport = .init()
  /// A note that advises an undo. It is given only if an undo would take back this import and nothing else.
  package var undoAdvice: String?
  /// What the user has deleted comes back, if the batch has it.
  package var revivesDeleted: Bool = false
  /// By the hash of each id, which takes far less room than the id.
  private var indices: [UInt64: Int] = [:]
  private var secondRatings: CappedNotes = .init()
  private var longNotes: CappedNotes = .init()

  package init() {}

  var isEmpty: Bool { rows.isEmpty && lists.isEmpty && dismissals.isEmpty }

  /// What `add` could not keep.
  var notesOnRows: [String] {
    longNotes.lines { "\(counted($0, "more note")) were left out for the same reason." }
      + secondRatings.lines { "\(counted($0, "more title")) had two ratings." }
  }

  package func index(ofRowWith id: TitleID) -> Int? { indices[id.key.stableHash] }

  /// Folds a row into the one that shares an id with it, or else appends it. Returns the index of its title's row.
  @discardableResult
  package mutating func add(_ given: ImportRow, knownBy ids: [TitleID]? = nil) -> Int {
    var row = given
    row.leaveOutLongNotes(telling: &longNotes)
    let own: [TitleID] = ids ?? row.provenIDs
    // A local id says only a name and a year, so any other counts first.
    let holders: [Int?] = (own.withoutLocal + own.filter(\.isLocal)).map(index(ofRowWith:))
    let index = holders.compactMap(\.self).first ?? rows.count
    if index == rows.count {
      rows.append(row)
    } else {
      if let first = rows[index].rating, let other = row.rating, first != other {
        secondRatings.add(
          "\(row.item.name.quoted) is rated both \(first) and \(other) in the file. The first was taken.")
      }
      if holders.contains(where: { $0 != index }) || rows[index].item.isNameless {
        rows[index].takeIDs(of: row, keepingLocal: ids == nil)
      }
      rows[index].take(row)
      for viewing in row.viewings {
        guard let lost = rows[index].viewings.take(viewing) else { continue }
        secondRatings.add(
          "One viewing of \(row.item.name.quoted) has two ratings in the file. The first was taken, and not the \(lost)."
        )
      }
      // Two notes that each fit may not when they are joined.
      let hasNotes = row.note != nil || row.viewings.contains { $0.note != nil }
      if hasNotes { rows[index].leaveOutLongNotes(telling: &longNotes) }
    }
    guard holders.contains(nil) else { return index }
    for id in own where self.index(ofRowWith: id) == nil { indices[id.key.stableHash] = index }
    return index
  }
}

extension ImportRow {
  /// Takes the ids and the name that an earlier mention lacked.
  fileprivate mutating func takeIDs(of other: ImportRow, keepingLocal: Bool) {
    otherIDs = otherIDs.adding(other.otherIDs)
    let all: [ItemID] = (item.allIDs + other.item.allIDs).uniqued { $0 }
    let firm: [ItemID] = all.filter { $0.source != .local }
    if !firm.isEmpty || item.isNameless && !other.item.isNameless {
      let id: ItemID = firm.first ?? other.item.id
      if item.isNameless { item.name = if other.item.isNameless { id.key } else { other.item.name } }
      item.year = item.year ?? other.item.year
      item.id = id
    }
    // Another row may have the name that a local id stands for.
    item.aliases = all.filter { $0 != item.id && (keepingLocal || $0.source != .local) }
  }

  /// All but its viewings.
  fileprivate mutating func take(_ other: ImportRow) {
    if let moment = other.added { added = min(moment, added ?? moment) }
    if rating == nil && other.rating != nil || ratedBy == nil { ratedBy = other.ratedBy }
    rating = rating ?? other.rating
    isWanted = isWanted || other.isWanted
    note = note.joining(other.note)
    watchAgain = watchAgain || other.watchAgain
    places += other.places
    show.status = show.status ?? other.show.status
    show.rewatchingSince = show.rewatchingSince ?? other.show.rewatchingSince
    show.seasonRatings.merge(other.show.seasonRatings) { first, _ in first }
    show.numbering = show.numbering ?? other.show.numbering
    show.episodeOrder = show.episodeOrder ?? other.show.episodeOrder
  }

  /// A sync would refuse such a note, along with everything else that it carries.
  fileprivate mutating func leaveOutLongNotes(telling notes: inout CappedNotes) {
    func limited(_ note: String?) -> String? {
      guard let note, note.isTooLongToKeep else { return note }
      notes.add("A note on \(item.name.quoted) is longer than 100,000 characters, so it was left out.")
      return nil
    }
    note = limited(note)
    for index in viewings.indices where viewings[index].note != nil {
      viewings[index].note = limited(viewings[index].note)
    }
    for index in places.indices { places[index].note = limited(places[index].note) }
  }
}

/// A named list. It is given by itself, so that an empty one comes in too.
package struct ImportedList: Codable, Equatable, Sendable {
  package var name: String
  package var description: String?

  package init(name: String, description: String? = nil) {
    self.name = name
    self.description = description
  }
}

/// A title's place on a named list.
package struct ImportedPlace: Codable, Equatable, Sendable {
  package var name: String
  /// Counting from 1.
  package var place: Int?
  package var note: String?

  package init(name: String, place: Int? = nil, note: String? = nil) {
    self.name = name
    self.place = place
    self.note = note
  }
}

/// A title that is not to be suggested.
package struct ImportedDismissal: Codable, Equatable, Sendable {
  package var ids: [String]
  package var name: String?
  package var year: Int?

  var record: Dismissal { Dismissal(ids: ids.map(TitleID.init(text:)), name: name ?? "", year: year) }
}
