import Catalog
import Platform

/// The episodes that a source lists now, by what can name them. A place is an index into those.
final class EpisodeIndex {
  let episodes: [Episode]
  private var byID: [String: Int] = [:]
  private var byNumbers: [Episode.Numbers: Int] = [:]

  // Most viewings have their episode's id, so the rest is worked out only on first use.
  private(set) lazy var bySpelling: [String: [Int]] = Dictionary(grouping: episodes.indices) {
    TitleName(episodes[$0].name).spelling
  }
  private(set) lazy var byDay: [Day?: [Int]] = Dictionary(grouping: episodes.indices) { episodes[$0].date }
  private(set) lazy var usualOrder: RunningOrder = RunningOrder(episodes)

  init(_ episodes: [Episode]) {
    self.episodes = episodes
    for (place, episode) in episodes.enumerated().reversed() {
      byID[episode.id] = place
      if episode.number != nil { byNumbers[Episode.Numbers(season: episode.season, number: episode.number)] = place }
    }
  }

  func place(withID id: String?) -> Int? { id.flatMap { byID[$0] } }

  /// For an episode that the user chose among these, or typed as it is shown. A witness's goes by `places(of:)`.
  func place(of reference: EpisodeReference) -> Int? {
    place(withID: reference.id) ?? byNumbers[Episode.Numbers(season: reference.season, number: reference.number)]
  }

  func episode(_ reference: EpisodeReference) -> Episode? { place(of: reference).map { episodes[$0] } }

  /// The one before it in the order of watching, which leaves specials out.
  func episode(before place: Int) -> Episode? {
    guard !episodes[place].isSpecial else { return nil }
    return episodes[..<place].last { !$0.isSpecial }
  }

  /// What all of the user's references to one episode share, whether they name it by its id or by its numbers alone.
  func identity(of reference: EpisodeReference) -> EpisodeReference {
    episode(reference)?.reference ?? reference.byNumbers
  }

  /// What a viewing of the whole show takes in. By the day of broadcast, so that it is the same in every time zone.
  func places(airedBy day: Day) -> [Int] {
    episodes.indices.filter { place in
      guard !episodes[place].isSpecial, let date = episodes[place].date else { return false }
      return date <= day
    }
  }
}

extension EpisodeReference {
  /// Without its id if it has numbers, since two sources give one episode different ids.
  package var byNumbers: EpisodeReference {
    if number == nil { self } else { EpisodeReference(season: season, number: number) }
  }
}
