import Catalog

/// The releases of saved films and the episodes of shows that are not dropped, from a day on, soonest first.
package struct ComingQuery: LibraryQuery {
  package let start: Day
  package let limit: Int
  /// Gives only the first event of each title, so that a daily show does not bury the rest.
  package let isOneATitle: Bool
  package let terms: FilterTerms

  package init(from start: Day, limit: Int = .max, isOneATitle: Bool = false, terms: FilterTerms = .init()) {
    self.terms = terms
    self.start = start
    self.limit = limit
    self.isOneATitle = isOneATitle
  }

  package var readsShelf: Bool { terms.readsShelf }
  package var answerWithoutStore: [Coming] { [] }

  package func read(from store: Store) throws -> [Coming] {
    // An episode's day where the user is can be the one after its day of broadcast.
    var leads: [RecordID] = try store.database.recordIDs(
      """
      SELECT lead FROM listing WHERE coming >= ?1
      UNION SELECT lead FROM listing WHERE digital >= ?1
      UNION SELECT lead FROM shows
        WHERE EXISTS (SELECT 1 FROM episodes INDEXED BY episodes_by_day WHERE guide = shows.guide AND day >= ?2)
      """, start.description, start.adding(days: -1).description
    )
    if !terms.isEmpty {
      let found = Set<Int>(try store.leads(for: terms, where: \.isFound))
      leads.removeAll { !found.contains($0.number) }
    }
    var all: [Coming] = []
    for listed in try leads.compactMap(store.listedEntry(ledBy:)) where listed.marks.show?.state != .dropped {
      let own: [Coming] = try events(of: listed, in: store).filter { $0.day >= start }.sorted(by: Coming.isSooner)
      all += own.prefix(isOneATitle ? 1 : .max)
    }
    return Array(all.sorted(by: Coming.isSooner).prefix(max(0, limit)))
  }

  func events(of listed: ListedEntry, in store: Store) throws -> [Coming] {
    let summary: DetailSummary? = try listed.factsKey.flatMap(store.detailSummary(at:))
    let owner: String = listed.lead.base36
    func event(_ event: Coming.Event, on day: Day?, named name: String) -> Coming? {
      day.map { Coming(item: listed.item, day: $0, event: event, id: "\(owner)-\(name)", marks: listed.marks) }
    }
    guard listed.item.kind == .tv else {
      let digital: Coming? = event(.digital, on: summary?.digital, named: "digital")
      guard let day = summary?.coming ?? listed.item.date, day >= start else { return [digital].compactMap(\.self) }
      let isInCinemas = try listed.factsKey.flatMap(store.detail(at:))?.cinemaDate == day
      // A film's own day is that of its first release anywhere, which may be in no cinema.
      if !isInCinemas, let digital { return [digital] }
      return [event(isInCinemas ? .cinema : .other("Release"), on: day, named: "cinema"), digital].compactMap(\.self)
    }
    guard let guide = try store.guideKey(ofShowLedBy: listed.lead) else {
      // Until its episodes are fetched, its details name the next.
      let label: String = summary?.episode ?? ""
      return [event(.listedEpisode(label), on: summary?.coming, named: "next")].compactMap(\.self)
    }
    let episodes: [Episode] = try store.episodes(ofGuide: guide, from: start.adding(days: -1)).filter {
      $0.day ?? start >= start
    }
    let watched: Set<String> = try store.watchedIDs(among: episodes, of: listed)
    return episodes.compactMap { episode in
      var coming: Coming? = event(.episode(episode), on: episode.day, named: episode.id.replacing(":", with: "-"))
      coming?.isWatched = watched.contains(episode.id)
      return coming
    }
  }
}

extension Store {
  /// By the same marks as the show's page, since a key acts on those.
  fileprivate func watchedIDs(among episodes: [Episode], of show: ListedEntry) throws -> Set<String> {
    guard let summary = show.marks.show else { return [] }
    // Its counts tell whether a regular episode was marked before it aired, which spares reading most shows' viewings.
    let today = today
    let mayBeMarked: Bool =
      summary.total > summary.aired || episodes.contains { $0.isSpecial || $0.hasAired(at: now(), today: today) }
    guard mayBeMarked, let entry = try entry(holding: show.lead) else { return [] }
    let progress: ShowProgress = try progress(of: entry)
    var ids: Set<String> = []
    for (episode, mark) in zip(progress.episodes, progress.marks) where mark != nil { ids.insert(episode.id) }
    return ids
  }
}
