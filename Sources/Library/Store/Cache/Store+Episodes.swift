import Catalog
import Platform

/// A row of `guides`: one source's episodes of one show.
struct KeptGuide: Sendable {
  let key: Int
  let source: ItemID.Source
  let hasEnded: Bool
  let stamp: String?
  let fetched: Date
  /// When they were last known to be current.
  let checked: Date
  /// The id of the order that its episodes are in. Nil is the usual one.
  var order: String?

  /// Whether the user has chosen an order that is still to be fetched. Only TMDB has any.
  func lacks(order chosen: String?) -> Bool { source == .tmdb && order != chosen }
}

/// The cache of episodes. Like the rest of the cache, it is filed under the services' ids.
extension Store {
  /// How long a show keeps the source that it is pinned to after that was last reached. One run without the source's
  /// key must not renumber the show.
  private static let pinnedGrace: TimeInterval = 30 * 86_400
  private static let outlineSQL: String =
    "SELECT id, season, number, name, day, airs, minutes, usual_season, usual_number"

  func keptGuides(withAnyOf ids: [TitleID]) throws -> [KeptGuide] {
    var guides: [KeptGuide] = []
    for id in ids {
      try database.forEach(
        "SELECT key, source, has_ended, stamp, fetched, checked, episode_order FROM guides WHERE id = ?", [id.key]
      ) { row in
        guard let source = ItemID.Source(rawValue: row.text(1)) else { return }
        guides.append(
          KeptGuide(
            key: row.integer(0), source: source, hasEnded: row.flag(2), stamp: String(stored: row.value(3)),
            fetched: row.date(4), checked: row.date(5), order: String(stored: row.value(6))))
      }
    }
    return guides
  }

  /// The guide that a show goes by.
  func keptGuide(withAnyOf ids: [TitleID], numbering: ItemID.Source?) throws -> KeptGuide? {
    func standing(_ guide: KeptGuide) -> (Date, Int) {
      let grace: TimeInterval = if guide.source == numbering { Self.pinnedGrace } else { 0 }
      return (guide.checked + grace, guide.key)
    }
    return try keptGuides(withAnyOf: ids).max { standing($0) < standing($1) }
  }

  func guide(_ kept: KeptGuide, inFull: Bool = false) throws -> EpisodeGuide {
    let episodes: [Episode] = try episodes(ofGuide: kept.key, inFull: inFull)
    return EpisodeGuide(source: kept.source, episodes: episodes, hasEnded: kept.hasEnded, stamp: kept.stamp)
  }

  /// Without `inFull`, they have no synopses and stills, which only a show's page needs.
  func episodes(ofGuide key: Int, inFull: Bool = false) throws -> [Episode] {
    let columns: String = inFull ? Self.outlineSQL + ", overview, still" : Self.outlineSQL
    return try database.all(columns + " FROM episodes WHERE guide = ? ORDER BY place", key) {
      var episode = Episode($0)
      guard inFull else { return episode }
      episode.overview = $0.text(9)
      episode.still = CacheCoding.picture(from: $0.bytes(10))
      return episode
    }
  }

  func guide(of entry: Entry, inFull: Bool = false) throws -> EpisodeGuide? {
    try keptGuide(withAnyOf: entry.ids, numbering: entry.numbering).map { try guide($0, inFull: inFull) }
  }

  func episode(at place: Int?, ofGuide key: Int?) throws -> Episode? {
    guard let place else { return nil }
    return try database.first(
      Self.outlineSQL + " FROM episodes WHERE guide = ? AND place = ?", key, place, read: Episode.init)
  }

  /// The episodes of a guide that are broadcast on or after a day, with their synopses.
  func episodes(ofGuide key: Int, from day: Day) throws -> [Episode] {
    try database.all(
      Self.outlineSQL + ", overview FROM episodes INDEXED BY episodes_by_day WHERE guide = ? AND day >= ?", key,
      day.description
    ) { row in
      var episode = Episode(row)
      episode.overview = row.text(9)
      return episode
    }
  }

  /// Replaces the episodes that are kept of a show from this source.
  func keep(_ guide: EpisodeGuide, for entry: Entry) throws {
    let own: TitleID? = entry.ids.first { $0.itemID?.source == guide.source }
    let id: TitleID? = own ?? entry.ids.first { $0.itemID?.source == .imdb } ?? entry.ids.first
    var ties: [Edit] = []
    for earlier in try keptGuides(withAnyOf: entry.ids) where earlier.source == guide.source {
      ties += entry.edits(carryingViewingsFrom: try episodes(ofGuide: earlier.key), to: guide.episodes)
      try database.run("DELETE FROM guides WHERE key = ?", earlier.key)
    }
    try database.run(
      "INSERT INTO guides (id, source, has_ended, stamp, fetched, checked) VALUES (?1, ?2, ?3, ?4, ?5, ?5)", id?.key,
      guide.source.rawValue, guide.hasEnded, guide.stamp, now())
    try write(guide.episodes, ofGuide: database.lastInsertedKey)
    try learn(ties)
    try relist(titlesWith: entry.ids)
  }

  func write(_ episodes: [Episode], ofGuide key: Int) throws {
    for (place, episode) in episodes.enumerated() {
      try database.run(
        "INSERT INTO episodes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", key, place, episode.id, episode.season,
        episode.number, episode.name, episode.date?.description, episode.airs, episode.minutes, episode.overview,
        try episode.still.map(CacheCoding.json), episode.usualNumbers?.season, episode.usualNumbers?.number)
    }
  }
}

extension Entry {
  /// Ties to their episodes the viewings that a new list would otherwise lose, or put on another episode.
  fileprivate func edits(carryingViewingsFrom old: [Episode], to new: [Episode]) -> [Edit] {
    let index = EpisodeIndex(new)
    let before: [Int?] = PlacedEpisodes(viewings, among: EpisodeIndex(old)).places
    let after: [Int?] = PlacedEpisodes(viewings, among: index).places
    let successors: [Int?] = index.places(of: old.map(EpisodeClues.init(of:)))
    var edits: [Edit] = []
    for (position, viewing) in viewings.enumerated() {
      guard let place = before[position], let successor = successors[place], successor != after[position] else {
        continue
      }
      edits += viewing.edits { $0.tie(to: EpisodeClues(of: new[successor])) }
    }
    return edits
  }
}

extension Episode {
  fileprivate init(_ row: Database.Row) {
    self.init(id: row.text(0), season: row.integer(1), number: row.optionalInteger(2))
    name = row.text(3)
    date = Day(stored: row.value(4))
    airs = Date(stored: row.value(5))
    minutes = row.optionalInteger(6)
    usualNumbers = row.optionalInteger(7).map { Numbers(season: $0, number: row.optionalInteger(8)) }
  }
}
