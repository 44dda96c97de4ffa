import Catalog

/// Tells which references are to one episode where no source's list is at hand, but only a show's viewings.
struct MarkedEpisodes {
  private var byID: [String: EpisodeReference] = [:]

  /// Of two numberings of one episode, the later counts.
  init(_ viewings: [Viewing]) {
    for viewing in viewings {
      if let id = viewing.episodeID { byID[id] = viewing.reference }
    }
  }

  /// Services renumber, so an episode that is marked under its id keeps the numbers that it was marked by.
  func identity(of reference: EpisodeReference) -> EpisodeReference {
    (reference.id.flatMap { byID[$0] } ?? reference).byNumbers
  }
}

extension EpisodeReference {
  /// Without its id if it has numbers, since two sources give one episode different ids.
  var byNumbers: EpisodeReference {
    if number == nil { self } else { EpisodeReference(season: season, number: number) }
  }
}
