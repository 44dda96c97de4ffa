/// Why a title is listed under Unmatched, for the user to look at.
package enum Doubt: String, Sendable {
  case notAsked, unknown, several, twin, taken
  case otherName, otherYear, rivals
  /// The service has deleted it, and none of its other ids leads anywhere.
  case gone
  /// It is matched, but some of its viewings fit no episode. This one is never stored in a title.
  case unplaced

  /// False where it has a match, if a doubtful one.
  package var isUnmatched: Bool { !isGuess && self != .unplaced }

  package var isGuess: Bool { isMisfit || self == .rivals }

  /// Its match has another name or year than the file gave.
  var isMisfit: Bool { self == .otherName || self == .otherYear }

  package var reason: String {
    switch self {
    case .notAsked: "It has not been looked up yet."
    case .unknown: "No title of that name and year was found."
    case .several: "It fits several titles about as well."
    case .twin: "You have another title of that name and year, so either could be meant."
    case .taken: "The title that fits is saved already, with another rating, viewing or id."
    case .otherName: "The name differs."
    case .otherYear: "The year differs."
    case .rivals: "Another title has that name, but is less known."
    case .gone: "The service no longer knows it under any of its ids."
    case .unplaced: "Some of its viewings fit no episode."
    }
  }
}
