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
}
