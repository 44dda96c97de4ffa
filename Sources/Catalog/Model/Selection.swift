import Platform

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

package enum Genre: String, CaseIterable, Sendable {
  case action = "Action"
  case adventure = "Adventure"
  case animation = "Animation"
  case comedy = "Comedy"
  case crime = "Crime"
  case documentary = "Documentary"
  case drama = "Drama"
  case family = "Family"
  case fantasy = "Fantasy"
  case history = "History"
  case horror = "Horror"
  case music = "Music"
  case mystery = "Mystery"
  case romance = "Romance"
  case scienceFiction = "Science Fiction"
  case thriller = "Thriller"
  case war = "War"
  case western = "Western"

  /// Accepts each service's spelling.
  package init?(name: String) {
    let lowered: String = name.lowercased()
    if ["scifi", "sci-fi", "science-fiction"].contains(lowered) {
      self = .scienceFiction
      return
    }
    guard let genre = Self.allCases.first(where: { $0.rawValue.lowercased() == lowered }) else { return nil }
    self = genre
  }

  /// TMDB lacks several of them for shows, and Cinemeta one for films.
  package static func offered(for kind: Kind, hasTMDB: Bool = true) -> [Genre] {
    guard kind == .tv else { return allCases.filter { hasTMDB || $0 != .music } }
    return allCases.filter { ![.history, .horror, .music, .romance, .thriller].contains($0) }
  }
}
