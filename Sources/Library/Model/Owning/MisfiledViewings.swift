import Catalog

/// What a video logged before it was corrected, and what it is now.
package struct MisfiledViewings: Equatable, Sendable {
  let video: Int
  /// Some may have been deleted since, or be right as they are.
  let records: [ViewingKey]
  let item: Item
  /// Empty for a film.
  let episodes: [EpisodeReference]
  let guide: EpisodeGuide?
}
