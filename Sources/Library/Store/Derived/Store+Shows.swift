import Catalog

/// Keeps `shows`, which has each show's progress in brief, so that a list of shows reads no viewings.
extension Store {
  /// A show's state, given the time as `?1`. One that was caught up is being watched again once an episode airs.
  static let showStateSQL: String = "iif(state = 'caught up' AND waiting_from <= ?1, 'watching', state)"

  func progress(of entry: Entry, inFull: Bool = false) throws -> ShowProgress {
    ShowProgress(entry, guide: try guide(of: entry, inFull: inFull), now: now())
  }

  func listShow(_ entry: Entry, _ progress: ShowProgress, guideKey: Int?) throws {
    let summary: ShowSummary = progress.summary
    try database.run(
      "INSERT OR REPLACE INTO shows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", entry.lead.id.number, guideKey,
      summary.state.rawValue, summary.isRewatching, summary.watched, summary.aired, summary.left, progress.nextPlace,
      progress.comingPlace, progress.waitingFrom, progress.staleAt, entry.lastActiveDay?.description,
      entry.lastActiveClock)
  }

  /// The guide that a saved show goes by. Nil until its episodes have been fetched.
  func guideKey(ofShowLedBy lead: RecordID) throws -> Int? {
    try database.integer("SELECT guide FROM shows WHERE lead = ?", lead.number)
  }

  /// Derives again the shows of which an episode has aired since, which can take them out of Watched.
  func relistStaleShows() throws {
    try relist(database.recordIDs("SELECT lead FROM shows WHERE stale_at <= ?", now()))
  }

  /// Nil for what is not a saved show.
  func showSummary(ledBy lead: RecordID) throws -> ShowSummary? {
    try database.first(
      """
      SELECT guide, state, is_rewatching, watched, aired, left_count, next_place, coming_place, stale_at <= ?
      FROM shows WHERE lead = ?
      """, now(), lead.number
    ) { row in
      guard !row.flag(8) else { return try entry(holding: lead).map { try progress(of: $0).summary } }
      let guide: Int? = row.optionalInteger(0)
      return ShowSummary(
        state: ShowState(rawValue: row.text(1)) ?? .notStarted, hasEpisodes: guide != nil, isRewatching: row.flag(2),
        watched: row.integer(3), aired: row.integer(4), left: row.integer(5),
        next: try episode(at: row.optionalInteger(6), ofGuide: guide),
        coming: try episode(at: row.optionalInteger(7), ofGuide: guide))
    }
  }
}

extension Entry {
  /// The day of the latest viewing, or of the start of a rewatch. A viewing with no day counts from when it was marked.
  fileprivate var lastActiveDay: Day? {
    let lastVague: Int? = viewings.filter { $0.day == nil }.map(\.header.created).max()
    let markedOn: Day? = lastVague.map { Day(localAt: RecordHeader.moment(of: $0)) }
    let days: [Day] = viewings.compactMap(\.day) + [markedOn, rewatchingSince].compactMap(\.self)
    return days.max()
  }

  /// Orders the shows that were last active on the same day.
  fileprivate var lastActiveClock: Int { viewings.map(\.header.created).max() ?? lead.header.created }
}
