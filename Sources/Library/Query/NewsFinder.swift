import Catalog
import Platform

/// Compares how the user's titles stand with how they stood. The first sight of a title, as after an import, is no news.
struct NewsFinder {
  struct Findings: Sendable {
    var steps: [Step] = []
    var pieces: [(lead: RecordID, news: News, isSequel: Bool)] = []
    var hasStaleMarks: Bool = false

    var isEmpty: Bool { steps.isEmpty && pieces.isEmpty && !hasStaleMarks }
  }

  /// One thing about a title that has changed, or is seen for the first time.
  struct Step: Sendable {
    let lead: RecordID
    let matter: String
    let before: String?
    let after: String

    var topic: Substring { matter.prefix { $0 != " " } }
  }

  /// What a service enters later than this after its day is a correction, and no news.
  private static let mostDaysLate: Int = 30

  /// How each title stands in each matter, given today as `?1`. What is not known yet has no row. A matter names the
  /// facts that it goes by, so that a title which is matched to another, or gets another source, is seen anew.
  private static let standingSQL: String = """
    SELECT lead, 'episodes ' || guide AS matter, CAST(aired AS TEXT) AS value FROM shows
      WHERE guide NOT NULL AND state NOT IN ('paused', 'dropped')
    UNION ALL SELECT lead, 'release ' || facts, coalesce(listing.coming <= ?1, 0) || coalesce(listing.digital <= ?1, 0)
      FROM listing JOIN details ON details.key = facts
      WHERE kind = 'movie' AND \(Store.toWatchSQL) AND coalesce(year, 9999) >= substr(?1, 1, 4) - 2
    UNION ALL SELECT lead, 'services ' || facts, streams FROM listing JOIN tags ON tags.key = facts
      WHERE streams NOT NULL AND \(Store.toWatchSQL)
    UNION ALL SELECT lead, 'sequels ' || facts, CAST(count(nullif(day <= ?1, 0)) AS TEXT)
      FROM sequels JOIN listing ON facts = sequels.key WHERE rating >= \(RatingScale.leastLiked) GROUP BY lead
    """

  let store: Store
  let services: [String]

  private var start: Day { store.today.adding(days: -Self.mostDaysLate) }

  func find() throws -> Findings {
    let today: String = store.today.description
    var found = Findings()
    found.steps = try store.database.all(
      """
      SELECT lead, matter, news_marks.value, standing.value FROM (\(Self.standingSQL)) AS standing
      LEFT JOIN news_marks USING (lead, matter) WHERE news_marks.value IS NOT standing.value
      """, today
    ) { Step(lead: $0.recordID(0), matter: $0.text(1), before: String(stored: $0.value(2)), after: $0.text(3)) }
    let kept: Int = try store.database.integer("SELECT count(*) FROM news_marks") ?? 0
    let standing: Int = try store.database.integer("SELECT count(*) FROM (\(Self.standingSQL))", today) ?? 0
    found.hasStaleMarks = kept + found.steps.count { $0.before == nil } > standing
    for step in found.steps {
      guard let before = step.before, let listed = try store.listedEntry(ledBy: step.lead) else { continue }
      let pieces: [News] = try news(of: listed, step, from: before)
      found.pieces += pieces.map { (step.lead, $0, step.topic == "sequels") }
    }
    found.pieces += try newFiles().map { ($0.lead, $0.news, false) }
    found.pieces = try found.pieces.filter { try !store.database.hasRow("SELECT 1 FROM news WHERE id = ?", $0.news.id) }
    return found
  }

  func keep(_ found: Findings) throws {
    for step in found.steps {
      try store.database.run(
        "INSERT OR REPLACE INTO news_marks VALUES (?, ?, ?)", step.lead.number, step.matter, step.after)
    }
    if found.hasStaleMarks {
      try store.database.run(
        """
        DELETE FROM news_marks WHERE (lead, matter) IN (
          SELECT lead, matter FROM news_marks EXCEPT SELECT lead, matter FROM (\(Self.standingSQL)))
        """, store.today.description)
    }
    for piece in found.pieces { try store.keep(piece.news, ofEntryLedBy: piece.lead, isSequel: piece.isSequel) }
  }

  private func news(of listed: ListedEntry, _ step: Step, from before: String) throws -> [News] {
    let gain: Int = (Int(step.after) ?? 0) - (Int(before) ?? 0)
    switch step.topic {
    case "episodes": return try [newEpisodes(of: listed, count: gain)].compactMap(\.self)
    case "release": return try [release(of: listed, step)].compactMap(\.self)
    case "services": return try [arrival(of: listed, from: before)].compactMap(\.self)
    default: return try sequels(of: listed, count: gain)
    }
  }

  /// Of a show that has not been begun, only a new season counts.
  private func newEpisodes(of show: ListedEntry, count: Int) throws -> News? {
    guard count > 0, let entry = try store.entry(holding: show.lead) else { return nil }
    let progress: ShowProgress = try store.progress(of: entry)
    let aired = zip(progress.episodes, progress.marks).filter { episode, _ in
      !episode.isSpecial && episode.hasAired(at: store.now(), today: store.today)
    }
    let fresh: [Episode] = aired.suffix(count).filter { $1 == nil && $0.day ?? start >= start }.map(\.0)
    guard let first = fresh.first, let last = fresh.last else { return nil }
    let id = "episode \(show.lead.number) \(last.id)"
    if let opening = fresh.last(where: { $0.number == 1 }) {
      let verb: String = if fresh.count > 1 { "is out" } else { "has begun" }
      return News(
        id: id, item: show.item, words: "Season \(opening.season) \(verb)", brief: "New season",
        lastEpisode: last.reference)
    }
    guard progress.summary.state != .notStarted else { return nil }
    let words: String =
      if fresh.count == 1 { "\(first.reference) is out" } else {
        "\(fresh.count) new episodes, from \(first.reference)"
      }
    return News(id: id, item: show.item, words: words, brief: "\(first.reference) · new", lastEpisode: last.reference)
  }

  private func release(of film: ListedEntry, _ step: Step) throws -> News? {
    let events: [Coming] = try ComingQuery(from: start).events(of: film, in: store).filter { event in
      let hadCome: Character? = if event.event == .digital { step.before?.last } else { step.before?.first }
      return hadCome == "0" && (start...store.today).contains(event.day)
    }
    guard let latest = events.last else { return nil }
    let (words, brief): (String, String) =
      switch latest.event {
      case .cinema: ("Now in cinemas", "In cinemas")
      case .digital: ("Now out to watch at home", "Out now")
      default: ("Now released", "Released")
      }
    return News(id: "release " + latest.id, item: film.item, words: words, brief: brief)
  }

  private func arrival(of title: ListedEntry, from before: String) throws -> News? {
    let mine: [String] = StreamingService.keys(within: services)
    // What could be watched already has only moved.
    guard !mine.map(Tags.whole).contains(where: before.contains) else { return nil }
    let offered: [String] = try title.factsKey.flatMap(store.detail(at:))?.availability?.stream ?? []
    guard let name = offered.first(where: { mine.contains(StreamingService.key($0)) }) else { return nil }
    let id = "service \(title.lead.number) \(StreamingService.key(name))"
    return News(id: id, item: title.item, words: "Now on \(name)", brief: "On \(name)")
  }

  /// One that is saved has its own release to tell of.
  private func sequels(of liked: ListedEntry, count: Int) throws -> [News] {
    guard count > 0, let detail = try liked.factsKey.flatMap(store.detail(at:)) else { return [] }
    let released: [Item] = detail.sequels.filter { $0.date.map { $0 <= store.today } ?? false }
    let fresh: [Item] = released.suffix(count).filter { $0.date ?? start >= start }
    return try fresh.filter { try store.lead(recognising: $0) == nil }.map { sequel in
      let words = "Now released, and follows \(liked.item.name), which you liked"
      return News(id: "sequel \(sequel.id)", item: sequel, words: words, brief: "New sequel")
    }
  }

  /// The files that have come for a saved film, or for a saved show's next episode, since their place was first seen.
  private func newFiles() throws -> [(lead: RecordID, news: News)] {
    let found: [(lead: RecordID, news: News)]? = try store.onShelf { shelf in
      let sql = "SELECT DISTINCT title FROM videos WHERE is_news AND found > ? AND doubt ISNULL AND NOT is_gone"
      return try shelf.database.integers(sql, store.now() - News.lifetime).compactMap { try newFile(of: $0, on: shelf) }
    }
    return found ?? []
  }

  private func newFile(of title: Int, on shelf: Shelf) throws -> (lead: RecordID, news: News)? {
    guard let item = try shelf.item(ofTitle: title), let lead = try store.lead(recognising: item),
      let listed = try store.listedEntry(ledBy: lead), let saved = try store.title(lead)?.header.moment,
      let copy = try store.shelved(item, on: shelf)?.owned()?.next, !copy.isKeptCopy
    else { return nil }
    // Another version of a film is no news.
    let older = """
      SELECT 1 FROM videos WHERE title = ?1 AND (?2 OR key = ?3) AND NOT is_gone AND NOT (is_news AND found >= ?4)
      """
    let since: Date = max(saved, store.now() - News.lifetime)
    guard try !shelf.database.hasRow(older, title, item.kind == .movie, copy.videos.first?.key, since) else {
      return nil
    }
    let what: String = copy.label ?? "Its file"
    let place: String = copy.place.name.map { "on " + $0 } ?? "in your folders"
    let brief: String = copy.label.map { $0 + " · new" } ?? "New file"
    let id = "file \(lead.number) \(what)"
    return (
      lead,
      News(id: id, item: listed.item, words: "\(what) is now \(place)", brief: brief, lastEpisode: copy.episodes.last)
    )
  }
}
