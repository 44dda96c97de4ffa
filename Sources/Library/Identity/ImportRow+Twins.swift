import Catalog
import Platform

/// Rows with no id go by their name and year. Those that their own source tells apart get ids of their own.
extension [ImportRow] {
  private static let mostBylines: Int = 8

  /// Returns what the user is to be told.
  package mutating func separateTwins() -> CappedNotes {
    let exported: [String: [Int]] = Dictionary(grouping: indices.filter { self[$0].scope != .title }) {
      "\(self[$0].item.name.folded)\n\(self[$0].item.year ?? 0)"
    }
    for index in exported.values.filter({ $0.count > 1 }).joined() { self[index].naming = .shared }
    var notes = CappedNotes()
    // Letterboxd's short link and its long one differ even for one film.
    separate(telling: &notes) { $0.otherIDs.first { !$0.isLetterboxdPage }?.text }
    separate(telling: &notes) { $0.otherIDs.first(where: \.isLetterboxdPage)?.text }
    var bylines: [ItemID: [String]] = [:]
    for row in self where row.item.id.source == .local {
      guard let own = row.item.byline?.folded, bylines[row.item.id]?.contains(own) != true else { continue }
      if bylines[row.item.id]?.count ?? 0 < Self.mostBylines { bylines[row.item.id, default: []].append(own) }
    }
    separate(telling: &notes) { row in
      guard let own = row.item.byline?.folded else { return nil }
      return bylines[row.item.id]?.first { Self.mayBeSameMakers($0, own) } ?? own
    }
    // Two ratings on two days are a rewatch. Two with no day can only be two films.
    separate(telling: &notes) { row in
      guard row.otherIDs.isEmpty, row.watchedOn == nil else { return nil }
      return row.rating.map { "rated \($0)" }
    }
    return notes
  }

  /// People write `Spielberg`, `S. Spielberg` and `Spielberg, Steven`, and may name only one of two directors.
  private static func mayBeSameMakers(_ one: String, _ other: String) -> Bool {
    guard one != other else { return true }
    let names: [Set<String>] = [one, other].map { Set($0.foldedWords.filter { $0.count > 1 && $0 != "and" }) }
    return !names[0].isEmpty && !names[1].isEmpty
      && (names[0].isSubset(of: names[1]) || names[1].isSubset(of: names[0]))
  }

  /// Gives rows of one name and year different ids if `mark` tells them apart. The rows with the first mark keep the
  /// plain id, and so does an unmarked row that nothing ties to another mark.
  private mutating func separate(telling notes: inout CappedNotes, by mark: (ImportRow) -> String?) {
    var firstMarks: [UInt64: UInt64] = [:]
    var twinned: Set<ItemID> = []
    for row in self where row.item.id.source == .local {
      guard let own = mark(row)?.stableHash else { continue }
      let name: UInt64 = row.item.id.key.stableHash
      if firstMarks[name, default: own] == own {
        firstMarks[name] = own
      } else {
        twinned.insert(row.item.id)
      }
    }
    guard !twinned.isEmpty else { return }
    let groups: [ItemID: [Int]] = Dictionary(grouping: indices.filter { twinned.contains(self[$0].item.id) }) {
      self[$0].item.id
    }
    for group in groups.values.sorted(by: { $0[0] < $1[0] }) { separate(group, telling: &notes, by: mark) }
  }

  private mutating func separate(_ group: [Int], telling notes: inout CappedNotes, by mark: (ImportRow) -> String?) {
    let marks: [String] = group.compactMap { mark(self[$0]) }.uniqued { $0 }
    // A diary's row has no link to the film, but shares with it the day of logging, or else the rating.
    var marksByDate: [Date?: Set<String>] = [:]
    var marksByRating: [Int: Set<String>] = [:]
    for row in group.map({ self[$0] }) {
      guard let own = mark(row) else { continue }
      marksByDate[row.added, default: []].insert(own)
      if let rating = row.anyRating { marksByRating[rating, default: []].insert(own) }
    }
    for index in group {
      let row: ImportRow = self[index]
      let clues: [Set<String>?] = [marksByDate[row.added], row.anyRating.flatMap { marksByRating[$0] }]
      let own: String? = mark(row) ?? clues.compactMap { $0?.only }.first
      if let own, own != marks.first { self[index].item.id = row.item.id.twin(toldApartBy: own) }
      self[index].item.isAmbiguous = true
    }
    let item = self[group[0]].item
    let year: String = item.year.map { " (\($0))" } ?? ""
    notes.add("\(item.name.quoted)\(year) is \(marks.count) films in the file, kept apart.")
  }
}

extension ImportRow {
  fileprivate var anyRating: Int? { rating ?? viewings.only?.rating }
}
