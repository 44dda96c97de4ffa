import Catalog
import Platform

/// One word of a filter, such as `heat`, `-genre:horror` or `with:"tilda swinton"`.
package struct FilterTerm: Hashable, Sendable {
  package enum Field: String, CaseIterable, Sendable {
    case genre, year, minutes, rating, mine, by, with, language, kind, on, list, watched, `is`
  }

  package enum State: String, CaseIterable, Sendable {
    case watched, unwatched, unmatched, watching, paused, dropped, owned, new
  }

  /// What it asks of a title. All text in it is folded.
  package enum Test: Hashable, Sendable {
    case words(String)
    /// As `GenreKey` has it.
    case genre(String)
    case year(ClosedRange<Int>)
    case minutes(ClosedRange<Int>)
    /// The public's, in thousandths.
    case rating(ClosedRange<Int>)
    case mine(ClosedRange<Int>)
    case by(String)
    case with(String)
    case language(String)
    case kind(Kind)
    /// As `StreamingService` has it.
    case on(String)
    case onMine
    case list(String)
    /// Days, as numbers such as 20260314.
    case watched(ClosedRange<Int>)
    case state(State)
    /// It asks nothing. The text says why, and what to type instead.
    case wrong(String)
  }

  static let quotes: Set<Character> = ["\"", "“", "”", "„"]

  /// As it was typed, with any open quote closed.
  package let text: String
  /// Nil for a bare word.
  package let field: Field?
  /// Without its quotes.
  package let value: String
  package let isNegated: Bool
  package let test: Test

  /// `text` has no space outside its quotes.
  package init(_ text: String) {
    self.text = text
    var rest: Substring = text[...]
    isNegated = rest.first == "-" && rest.count > 1
    if isNegated { rest = rest.dropFirst() }
    let prefix: Substring = rest.prefix { $0 != ":" }
    let afterColon: String = Self.unquoted(rest.dropFirst(prefix.count + 1))
    // Many names have a colon before a space, so a prefix alone is only a word.
    field = afterColon.isEmpty ? nil : Field(rawValue: prefix.lowercased())
    value = field == nil ? Self.unquoted(rest) : afterColon
    test = field?.test(for: value) ?? .words(value.folded.singleLine)
  }

  package var problem: String? {
    if case .wrong(let reason) = test { reason } else { nil }
  }

  /// Whether it is a word that a title's name should hold.
  package var isName: Bool { field == nil && !isNegated }

  /// Whether only a title that the user has done something with can pass it.
  var asksForHistory: Bool {
    guard field?.isAboutUser == true, problem == nil, test != .state(.owned) else { return false }
    return test == .state(.unwatched) ? isNegated : !isNegated
  }

  private static func unquoted(_ text: Substring) -> String { String(text.filter { !quotes.contains($0) }).trimmed }
}

extension FilterTerm.Field {
  /// Whether only a title's details can answer it, and not its card.
  package var needsDetails: Bool { [.minutes, .by, .with, .language, .on].contains(self) }

  /// Whether it asks about what the user has done with a title.
  package var isAboutUser: Bool { [.mine, .list, .watched, .is].contains(self) }
}
