import Catalog
import Platform

/// Something that the user has waited for, and that has lately become watchable.
package struct News: Equatable, Sendable {
  /// How long it stays in New for You.
  static let lifetime: TimeInterval = 14 * 86_400

  /// The same for the same event, so that none is news twice.
  package let id: String
  package let item: Item
  /// Such as `Season 2 is out` or `Now on MUBI`.
  package let words: String
  /// The same for beneath a poster.
  package let brief: String
  /// The last of the episodes that it is about. Once the user is past that, it is news no longer.
  var lastEpisode: EpisodeReference?
  /// Nil for a sequel that is not saved.
  package var marks: Marks?

  package var sentence: String { "\(item.name.singleLine): \(words.singleLine)" }
}
