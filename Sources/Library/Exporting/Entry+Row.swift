import Catalog

extension Entry {
  /// The row that an import would make this entry from. Its viewings are the oldest first.
  func row(as listed: ListedEntry, places: [ImportedPlace]) -> ImportRow {
    var row = ImportRow(item: listed.item)
    row.added = listed.marks.added
    row.rating = listed.marks.rating
    row.viewings = Self.imported(shownViewings.sorted(by: Viewing.isEarlier))
    row.watchAgain = !viewings.isEmpty && !watchlistEntries.isEmpty
    row.isTakenOffWatchlist = isTakenOffWatchlist
    row.note = watchlistRecords.lazy.compactMap(\.note).first
    row.places = places
    row.show = ImportedShow(
      status: status, rewatchingSince: rewatchingSince, numbering: numbering, seasonRatings: seasonRatings)
    row.otherIDs = ids.filter { $0.itemID == nil }
    let guessed: [String] = ids.without(provenPart(around: lead).ids).map(\.text)
    if !guessed.isEmpty { row.guess = ImportedGuess(name: lead.name, year: lead.year, ids: guessed) }
    // Under another title, a sync with this library would list each episode twice.
    if row.hasEpisodes && lead.id != RecordID(forTitleWith: row.provenIDs) { row.exportedID = lead.id }
    return row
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
