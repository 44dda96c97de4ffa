import Catalog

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
