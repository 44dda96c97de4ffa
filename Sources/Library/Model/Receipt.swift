import Catalog

/// What came of a change. It is given only once the change is on disk.
package struct Receipt: Equatable, Sendable {
  /// A sentence for the user, such as `Saved Heat`, `Undone: Deleted Heat` or `Nothing to undo`.
  package let summary: String
  /// False if there was nothing to do.
  package let didChange: Bool
  /// The number in the history of the change that was made, undone or redone.
  package var number: Int?
  /// What else the user should know, such as that no backup could be made.
  package var warning: String?
  /// Why the change could not be made as it was asked for. `summary` says the same.
  package var refusal: Refusal?
  /// The last of the episodes that the change has marked watched.
  package var episode: EpisodeReference?
  /// The viewings that it has logged from a play.
  package var viewings: [ViewingKey] = []
  /// An unmatched or guessed title that may really be the one which the change has just saved.
  package var lookalike: Item?
}

extension Receipt {
  init(_ refusal: Refusal) { self.init(summary: refusal.description, didChange: false, refusal: refusal) }
}
