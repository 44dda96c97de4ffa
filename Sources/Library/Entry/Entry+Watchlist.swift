/// Whether an entry is on To Watch, and the edits that put it on and take it off.
extension Entry {
  /// In this order, To Watch and Watched are each one range of an index.
  enum WatchState: Int {
    /// A show that is under way or dropped, or an unwatched title that was taken off To Watch.
    case neither
    case toWatch, toWatchAgain, watched

    var isWatched: Bool { self == .toWatchAgain || self == .watched }
    var isToWatch: Bool { self == .toWatch || self == .toWatchAgain }
  }

  /// Those that put it on the watchlist, and those that say that it was taken off.
  var watchlistRecords: [ListEntry] { listEntries(on: TitleList.watchlist) }

  /// Those that put it on the watchlist.
  var watchlistEntries: [ListEntry] { watchlistRecords.filter { !$0.isTakenOff } }

  /// Whether it is off the watchlist by the user's word, or because an import only rated or listed it.
  var isTakenOffWatchlist: Bool {
    guard watchlistRecords.isEmpty else { return watchlistEntries.isEmpty }
    return lead.isOnlyListed && otherTitles.allSatisfy(\.isOnlyListed)
  }

  /// `show` is a show's progress: one that has every aired episode marked is watched too.
  func watchState(given show: ShowSummary?) -> WatchState {
    if isWatched || show?.hasSeenAllAired == true {
      return if watchlistEntries.isEmpty { .watched } else { .toWatchAgain }
    }
    if let show, show.state == .dropped || isStarted(given: show) { return .neither }
    return if isTakenOffWatchlist { .neither } else { .toWatch }
  }

  /// For a title that has just been watched. A record with a note stays, so that the note does.
  var leavingWatchlist: [Edit] {
    watchlistRecords.flatMap { record in
      guard record.note != nil else { return [record.deletion] }
      return record.edits { $0.isTakenOff = true }
    }
  }

  /// For a title that the user no longer means to watch.
  var takingOffWatchlist: [Edit] {
    guard watchlistRecords.isEmpty else {
      return watchlistRecords.flatMap { record in record.edits { $0.isTakenOff = true } }
    }
    var record = ListEntry(of: lead.id)
    record.isTakenOff = true
    return [record.addition]
  }

  /// Takes back `takingOffWatchlist`. Empty if the title was not taken off, or has since become a show that is under
  /// way or dropped.
  func restoringToWatchlist(given show: ShowSummary?) -> [Edit] {
    guard isTakenOffWatchlist else { return [] }
    var restored = self
    restored.listEntries = [ListEntry(of: lead.id)]
    guard restored.watchState(given: show).isToWatch else { return [] }
    guard !watchlistRecords.isEmpty else { return restored.listEntries.map(\.addition) }
    return watchlistRecords.flatMap { record in record.edits { $0.isTakenOff = false } }
  }
}
