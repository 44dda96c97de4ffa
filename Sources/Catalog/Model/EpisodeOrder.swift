import Platform

/// Another way to number a show's episodes, such as that of its DVDs.
package struct EpisodeOrder: Codable, Hashable, Sendable {
  package let id: String
  package let name: String
  /// Such as `DVD`. Names are the users' own, and often say little.
  package let kind: String?
  package let episodeCount: Int
  /// The ids of the episodes, season by season and without specials. Empty in a list of orders.
  package var seasons: [[String]] = []

  package init(id: String, name: String, kind: String? = nil, episodeCount: Int = 0, seasons: [[String]] = []) {
    self.id = id
    self.name = name
    self.kind = kind
    self.episodeCount = episodeCount
    self.seasons = seasons
  }

  /// Such as `DVD, 14 episodes`.
  package var summary: String { (kind.map { $0 + ", " } ?? "") + counted(episodeCount, "episode") }

  /// Numbers a show's episodes in this order.
  ///
  /// Those that it leaves out become specials, unless they come after all that it has. It may only lag behind the show,
  /// so those follow in seasons of their own.
  package func arranging(_ episodes: [Episode]) -> [Episode] {
    let usual: [Episode] = episodes.map(\.inUsualOrder).sortedByNumbers()
    let listed = Set<String>(usual.map(\.id))
    var numbers: [String: Episode.Numbers] = [:]
    var season = 0
    func addSeason(_ ids: [String]) {
      let new: [String] = ids.filter { listed.contains($0) && numbers[$0] == nil }.uniqued(by: \.self)
      if !new.isEmpty { season += 1 }
      for (index, id) in new.enumerated() { numbers[id] = Episode.Numbers(season: season, number: index + 1) }
    }
    for ids in seasons { addSeason(ids) }
    let regular: [Episode] = usual.filter { !$0.isSpecial }
    let later: [Episode] = regular.reversed().prefix { numbers[$0.id] == nil }.reversed()
    for own in later.map(\.season).uniqued(by: \.self) { addSeason(later.filter { $0.season == own }.map(\.id)) }
    let arranged: [Episode] = usual.map { episode in
      var moved = episode
      moved.usualNumbers = Episode.Numbers(season: episode.season, number: episode.number)
      if let new = numbers[episode.id] {
        moved.season = new.season
        moved.number = new.number
      } else if !episode.isSpecial {
        moved.season = 0
        moved.number = nil
      }
      return moved
    }
    return arranged.sortedByNumbers()
  }
}
