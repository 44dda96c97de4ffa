import Catalog
import Platform

/// What came of a change. It is given only once the change is on disk.
package struct Receipt: Equatable, Sendable {
  /// A sentence for the user, such as `Saved Heat`, `Undone: Deleted Heat` or `Nothing to undo`.
  package let summary: String
  /// False if there was nothing to do.
  package let didChange: Bool
  /// What else the user should know, such as that no backup could be made.
  package var warning: String?
  /// Why the change could not be made as it was asked for. `summary` says the same.
  package var refusal: Refusal?
  /// The last of the episodes that the change has marked watched.
  package var episode: EpisodeReference?
  /// An unmatched or guessed title that may really be the one which the change has just saved.
  package var lookalike: Item?
}

extension Receipt {
  init(_ refusal: Refusal) { self.init(summary: refusal.description, didChange: false, refusal: refusal) }
}

/// Why a change makes no sense. Throwing one takes back whatever the change had written.
package struct Refusal: Error, Equatable, Sendable, CustomStringConvertible {
  package let description: String
  /// The change may work once it is given the show's episodes.
  package var needsEpisodes: Bool = false
  /// False where the request was sound, and there was only nothing left to do.
  package let isFault: Bool

  init(_ description: String, isFault: Bool = true) {
    self.description = description
    self.isFault = isFault
  }

  static let viewingIsGone: Refusal = .init("That viewing has been deleted.")

  static func notSaved(_ item: Item) -> Refusal { Refusal("\(item.name.singleLine) is not in Downloads.") }

  static func notAShow(_ item: Item) -> Refusal { Refusal("\(item.name.singleLine) is not a show.") }

  package static func noList(_ name: String, among names: [String]) -> Refusal {
    guard !names.isEmpty else { return Refusal("There is no list called \(name.quoted), or any other yet.") }
    let some: String = names.prefix(8).map(\.quoted).joined(separator: ", ")
    return Refusal("There is no list called \(name.quoted). You have \(some)\(names.count > 8 ? " and more" : "").")
  }
}
