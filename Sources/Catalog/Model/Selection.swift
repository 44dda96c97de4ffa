/// Movies or shows narrowed by what they are, rather than found by name.
public struct Selection: Hashable, Sendable {
  package var kind: Kind
  /// Such as `Horror Movies · 1980s · ★ 7+`.
  package var heading: String
  package var genre: Genre?
  /// An open end of a range is the least or the greatest `Int`.
  package var years: ClosedRange<Int>?
  /// In thousandths.
  package var ratings: ClosedRange<Int>?
  package var minutes: ClosedRange<Int>?
  package var language: String?
  /// It streams on any of these.
  package var services: [String] = []
  /// The names of someone in its cast, and of someone in its crew.
  package var player: String?
  package var maker: String?
  /// With this, it is all of that person's work, and the rest does not count.
  package var person: ItemID?

  package init(kind: Kind, heading: String) {
    self.kind = kind
    self.heading = heading
  }

  /// Whether `admits` can tell from a card alone.
  var goesByCards: Bool { minutes == nil && language == nil && services.isEmpty && player == nil && maker == nil }

  /// For sources that cannot narrow by themselves.
  func admits(_ item: Item) -> Bool {
    if let genre, !item.genres.contains(where: { Genre(name: $0) == genre }) { return false }
    if let years, item.year.map(years.contains) != true { return false }
    guard let ratings else { return true }
    return item.rating.flatMap { Int(exactly: ($0 * 1000).rounded()) }.map(ratings.contains) == true
  }
}
