import Catalog
import Platform

/// A season, as a witness numbers it, of which some viewings fit no episode.
package struct UnplacedSeason: Equatable, Sendable {
  package let number: Int
  package let viewings: Int

  /// In rising order. Specials, and episodes that have only a name, are in none, since they can't be shifted.
  static func all(among told: ToldViewings) -> [UnplacedSeason] {
    guard told.index != nil else { return [] }
    let unplaced: [EpisodeReference] = told.all.filter { $0.place == nil }.compactMap(\.episode)
    let bySeason: [Int: [EpisodeReference]] = Dictionary(grouping: unplaced.filter { $0.number != nil }, by: \.season)
    return bySeason.filter { $0.key > 0 }.map { UnplacedSeason(number: $0.key, viewings: $0.value.count) }
      .sorted { $0.number < $1.number }
  }
}
