import Library

/// Why a title is suggested, in words.
package struct CardReason {
  private static let leastLoved: Int = 9

  package let titles: [Suggestion.Reason]
  private let basis: Suggestions.Basis

  package init(titles: [Suggestion.Reason], basis: Suggestions.Basis) {
    self.titles = titles
    self.basis = basis
  }

  /// Such as `Because you loved Heat and Thief`.
  package var sentence: String {
    let named: ArraySlice<Suggestion.Reason> = titles.prefix(2)
    let names = named.map(\.name).joined(separator: " and ")
    guard basis == .recommendations else { return "Shares a genre with \(names)" }
    guard named.allSatisfy({ $0.rating >= Self.leastLoved }) else { return "Because you liked \(names)" }
    return "Because you loved \(names)"
  }
}
