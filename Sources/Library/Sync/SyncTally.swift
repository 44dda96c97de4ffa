import Platform

/// What a sync changed in one library.
package struct SyncTally: Codable, Equatable, Sendable, CustomStringConvertible {
  package enum Kind: String, Codable, CaseIterable, Sendable { case new, changed, deleted }

  package struct Example: Codable, Equatable, Sendable {
    package let name: String
    package let kind: Kind
  }

  struct Change: Sendable {
    let address: RecordAddress
    let isOnWatchlist: Bool
    let kind: Kind

    init(_ record: TimedRecord, _ kind: Kind) {
      address = record.address
      isOnWatchlist = record.isOnWatchlist
      self.kind = kind
    }
  }

  package static let exampleLimit: Int = 10

  /// With their names cut short, this many fit in an answer.
  private static let deletedExampleLimit: Int = 1000
  private static let longestName: Int = 200
  private static let nouns: [(table: RecordTable, noun: String)] = [
    (Title.table, "title"), (Viewing.table, "viewing"), (Rating.table, "rating"), (TitleList.table, "list"),
    (ListEntry.table, "list item"), (Dismissal.table, "dismissal"),
  ]

  /// By the table's name and the kind, as in `titles new`.
  private var counts: [String: Int] = [:]
  /// The titles that it deletes, and the first few others that it is about.
  private var deletedExamples: [Example] = []
  private var otherExamples: [Example] = []
  package private(set) var titleCount: Int = 0

  package init() {}

  package var isEmpty: Bool { phrases.isEmpty }

  package var examples: [Example] { deletedExamples + otherExamples }

  package var deletedTitles: Int { self[Title.table, .deleted] }

  var deletions: Extent { Extent(titles: deletedTitles, viewings: self[Viewing.table, .deleted]) }

  package var deletesHistory: Bool { !deletions.isEmpty }

  package var lostNotes: Int { self[LostNote.table, .new] }

  /// Such as `2 new titles, 1 changed rating`.
  package var description: String { phrases.joined(separator: ", ").nonEmpty ?? "nothing" }

  /// Whether its figures are possible, as those from another machine must be shown to be.
  var isSound: Bool {
    let figures: [Int] = [titleCount] + counts.values
    return examples.count <= titleCount && figures.allSatisfy((0...Int(Int32.max)).contains)
  }

  /// Takes the changes to the records of one title, list or dismissal.
  mutating func count(_ changes: [Change], in store: Store) throws {
    let kind: Kind = changes.first { $0.address.table == Title.table }?.kind ?? .changed
    // Saving, deleting or watching a title also changes its place on To Watch, so that is counted only if it is all
    // that changed.
    let isWatchlistNews = changes.allSatisfy { $0.address.table == ListEntry.table }
    for change in changes where isWatchlistNews || !change.isOnWatchlist {
      self[change.address.table, change.kind] += 1
    }
    guard let first = changes.first?.address, first.table.isUnderTitle || first.table == Title.table else { return }
    titleCount += 1
    if kind == .deleted && deletedExamples.count < Self.deletedExampleLimit {
      deletedExamples.append(try example(of: first.title, kind, in: store))
    } else if kind != .deleted && otherExamples.count < Self.exampleLimit {
      otherExamples.append(try example(of: first.title, kind, in: store))
    }
  }

  private func example(of title: RecordID, _ kind: Kind, in store: Store) throws -> Example {
    Example(name: String(try store.name(of: title).unicodeScalars.prefix(Self.longestName)), kind: kind)
  }

  private var phrases: [String] {
    Kind.allCases.flatMap { kind in
      Self.nouns.filter { self[$0.table, kind] > 0 }.map {
        counted(self[$0.table, kind], "\(kind.rawValue) \($0.noun)")
      }
    }
  }

  private subscript(table: RecordTable, kind: Kind) -> Int {
    get { counts["\(table.name) \(kind.rawValue)"] ?? 0 }
    set { counts["\(table.name) \(kind.rawValue)"] = newValue }
  }
}

extension SyncTally.Kind {
  /// The columns of a title that matching fills in, or that two libraries may well differ in without the user's word.
  private static let learntColumns: [String] = ["ids", "guess", "doubt", "is_ambiguous", "name", "added"]

  /// The same for a viewing.
  private static let learntOfViewings: [String] = [
    "episode_id", "episode_name", "episode_aired", "witness", "origin_id", "instant", "least_offset", "most_offset",
    "edited", "source", "former_days",
  ]

  /// Nil if the record differs only in what matching fills in, or not at all.
  init?(of record: TimedRecord, over old: TimedRecord?) {
    guard let old, !old.isDeleted else {
      guard !record.isDeleted else { return nil }
      self = .new
      return
    }
    var columns: [String] = record.inverse(over: old).map(\.column)
    let isChoice = record["is_chosen"] == true.stored && record.lifeTime != old.lifeTime
    if record.table == Title.table && !isChoice { columns.removeAll(where: Self.learntColumns.contains) }
    let isUntouched = record.times[FieldEdit.deletedColumn] == old.times[FieldEdit.deletedColumn]
    if record.table.isUnderTitle && isUntouched { columns.removeAll(where: Self.learntOfViewings.contains) }
    guard !columns.isEmpty else { return nil }
    self = record.isDeleted ? .deleted : .changed
  }

  /// The same, going only by the record's own times.
  init?(of record: TimedRecord, since time: Int) {
    let isNew = record.created > time
    guard record.lifeTime > time, !(isNew && record.isDeleted) else { return nil }
    if record.isDeleted {
      self = .deleted
    } else if isNew {
      self = .new
    } else {
      self = .changed
    }
  }
}

extension TimedRecord {
  var isOnWatchlist: Bool { table == ListEntry.table && self["list"] == TitleList.watchlist.stored }
}
