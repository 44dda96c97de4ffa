import Catalog

extension OwnedTitle {
  /// What playing a part of the title plays. A season starts with the next episode, if that is in it.
  package func copy(for part: Subject.Part) -> OwnedCopy? {
    switch part {
    case .whole, .next: next
    case .episode(let episode), .upToEpisode(let episode), .range(let episode, _): copy(of: episode)
    case .season(let number), .upToSeason(let number):
      ([next].compactMap(\.self) + copies).first { $0.episodes.first?.season == number }
    }
  }

  /// All that a part of the title is made of. For a show as a whole, that is only what is to be played next.
  package func copies(for part: Subject.Part) -> [OwnedCopy] {
    switch part {
    case .whole, .next, .episode, .upToEpisode: [copy(for: part)].compactMap(\.self)
    case .season(let number), .upToSeason(let number): copies.filter { $0.episodes.first?.season == number }
    case .range(let first, let last): copies.filter { $0.episodes.contains { $0.isBetween(first, and: last) } }
    }
  }
}

extension EpisodeReference {
  fileprivate func isBetween(_ first: EpisodeReference, and last: EpisodeReference) -> Bool {
    guard let number else { return false }
    return (first.season, first.number ?? 0) <= (season, number) && (season, number) <= (last.season, last.number ?? 0)
  }
}
