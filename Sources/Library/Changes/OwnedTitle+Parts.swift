import Catalog

extension OwnedTitle {
  /// What playing a part of the title plays. A season starts with the next episode, if that is in it.
  package func copy(for part: Subject.Part) -> OwnedCopy? {
    switch part {
    case .whole, .next: next
    case .episode(let episode), .upToEpisode(let episode): copy(of: episode)
    case .season(let number), .upToSeason(let number):
      ([next].compactMap(\.self) + copies).first { $0.episodes.first?.season == number }
    }
  }

  /// All that a part of the title is made of. For a show as a whole, that is only what is to be played next.
  package func copies(for part: Subject.Part) -> [OwnedCopy] {
    switch part {
    case .whole, .next, .episode, .upToEpisode: [copy(for: part)].compactMap(\.self)
    case .season(let number), .upToSeason(let number): copies.filter { $0.episodes.first?.season == number }
    }
  }
}
