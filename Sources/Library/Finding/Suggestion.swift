import Catalog

/// A title that the user may like, and why.
package struct Suggestion: Equatable, Sendable {
  /// A title of theirs that led to it.
  package struct Reason: Equatable, Sendable {
    package let name: String
    package let rating: Int
  }

  package let item: Item
  /// The weightiest first.
  package let because: [Reason]
}

package struct Suggestions: Equatable, Sendable {
  /// What they were worked out from.
  package enum Basis: Sendable {
    /// TMDB's lists of what else people liked.
    case recommendations
    /// The open sources' charts, since those recommend nothing.
    case genres

    package init(hasTMDB: Bool) { self = hasTMDB ? .recommendations : .genres }
  }

  package let basis: Basis
  /// The best first.
  package var all: [Suggestion] = []
  /// Whether the user has a liked title to go by.
  package var hasTaste: Bool = false
  /// Whether they have liked titles, but the details of none have arrived.
  package var awaitsDetails: Bool = false
  /// How many more might pass the filter, if their details could be had.
  package var unknown: Int = 0
  /// Why the filter can't be answered.
  package var refusal: String?
  /// Why a chart or some details are missing.
  package var failure: CatalogError?
}
