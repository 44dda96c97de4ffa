import Catalog

/// An entry as an export has it.
package struct ExportRow: Sendable {
  /// The row that an import would make the entry from. Its viewings are as the diary shows them, the oldest first.
  package private(set) var row: ImportRow
  /// For each of those that has several witnesses, by its position, their records.
  package private(set) var records: [Int: [ImportedViewing]] = [:]

  init(_ entry: Entry, told: ToldViewings, shownAs item: Item, places: [ImportedPlace]) {
    row = ImportRow(item: item, otherIDs: entry.ids.filter { $0.itemID == nil })
    let lead: Title = entry.lead
    row.added = entry.added
    row.rating = entry.rating
    row.ratedBy = entry.shownRating?.witness
    addViewings(told)
    row.watchAgain = !entry.viewings.isEmpty && !entry.watchlistEntries.isEmpty
    row.isTakenOffWatchlist = entry.isTakenOffWatchlist && !(entry.watchlistRecords.isEmpty && row.isWatched)
    row.note = entry.watchlistRecords.lazy.compactMap(\.note).first
    row.places = places
    row.keptWithUnplaced = entry.keptWithUnplaced
    row.show = ImportedShow(
      status: entry.status, rewatchingSince: entry.rewatchingSince, numbering: entry.numbering,
      episodeOrder: entry.episodeOrder, seasonRatings: entry.seasonRatings)
    let guessed: [String] = entry.ids.without(entry.provenPart(around: lead).ids).map(\.text)
    if !guessed.isEmpty { row.guess = ImportedGuess(name: lead.name, year: lead.year, ids: guessed) }
    // Under another title, a sync with this library would give each viewing a second record.
    if row.hasEpisodes && lead.id != RecordID(forTitleWith: row.provenIDs) { row.exportedID = lead.id }
  }

  private mutating func addViewings(_ told: ToldViewings) {
    row.viewings = told.all.map { ImportedViewing($0.shown) }
    row.viewings.numberRepeats()
    var counts: [EpisodeReference?: Int] = [:]
    for viewing in told.all { counts[viewing.episode, default: 0] += 1 }
    let hasOrigins = told.all.contains { $0.shown.witness != nil }
    for (position, viewing) in told.all.enumerated() {
      // Whether a vague record joins another depends on when each was made, which an import does not keep.
      let standsApart = hasOrigins && viewing.shown.isVague && counts[viewing.episode] != 1
      Self.complete(&row.viewings[position], from: viewing.shown, standsApart: standsApart)
      // A record of store 2 needs these only beside others, to pair with them as it does here.
      if hasOrigins { Self.addPast(of: viewing.shown, to: &row.viewings[position]) }
      guard viewing.records.count > 1 else { continue }
      records[position] = viewing.records.map { record in
        var imported = ImportedViewing(record)
        Self.complete(&imported, from: record, standsApart: standsApart)
        Self.addPast(of: record, to: &imported)
        imported.exportedID = record.id
        return imported
      }
    }
  }

  private static func addPast(of record: Viewing, to viewing: inout ImportedViewing) {
    guard record.witness == nil else { return }
    viewing.source = record.source
    viewing.formerDays = record.formerDays
  }

  /// An id is left out where an import would work out the same one.
  private static func complete(_ viewing: inout ImportedViewing, from record: Viewing, standsApart: Bool) {
    if standsApart { viewing.edited.insert(.day) }
    if record.id != viewing.id(under: record.header.title) { viewing.exportedID = record.id }
  }
}
