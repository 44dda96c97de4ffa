import Library

/// Why a title is suggested, in words.
package struct CardReason {
  private static let leastLoved: Int = 9

  private let titles: [Suggestion.Reason]
  private let basis: Suggestions.Basis

  package init(titles: [Suggestion.Reason], basis: Suggestions.Basis) {
    self.titles = titles
    self.basis = basis
  }

  /// Such as `Because you loved Heat and Thief`.
  package var sentence: String {
    let named: ArraySlice<Suggestion.Reason> = titles.prefix(2)
    let names: String = named.map(\.name).joined(separator: " and ")
    guard basis == .recommendations else { return "Shares a genre with \(names)" }
    return "Because you \(named.allSatisfy { $0.rating >= Self.leastLoved } ? "loved" : "liked") \(names)"
  }

  /// For beneath a poster, longest first.
  func captions(_ theme: Theme) -> [[Canvas.Span]] {
    let brief: [[Canvas.Span]] = [2, 1].map { count in
      [("♥ ", theme.warning), (titles.prefix(count).map(\.name).joined(separator: ", "), theme.muted)]
    }
    return [[(sentence, theme.muted)]] + brief
  }
}

extension Words {
  package static func howToGetSuggestions(awaitingDetails: Bool) -> String {
    guard awaitingDetails else { return "Nothing to suggest yet. Rate a title that you liked 7 or more." }
    return "Nothing to suggest until the details of your rated titles arrive. The app fetches them while online."
  }

  static func heading(for basis: Suggestions.Basis) -> String {
    switch basis {
    case .recommendations: "For You"
    case .genres: "In Genres You Like"
    }
  }
}
