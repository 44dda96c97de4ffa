extension Subject.Part {
  /// This episode or season, and every aired episode before it. Nil for anything else.
  package var withAllBefore: Subject.Part? {
    switch self {
    case .episode(let episode): .upToEpisode(episode)
    case .season(let number): .upToSeason(number)
    case .whole, .next, .upToEpisode, .upToSeason: nil
    }
  }
}
