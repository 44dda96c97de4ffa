import Platform

/// Movies or shows narrowed by what they are, rather than found by name.
public struct Selection: Hashable, Sendable {
  package var kind: Kind
  package var genre: Genre?
  /// Its first year, such as 1980.
  package var decade: Int?
  package var minimumRating: Double?
  package var isOnMyServices: Bool = false

  package init(kind: Kind) { self.kind = kind }

  package var narrows: Bool { self != Selection(kind: kind) }

  /// For sources that cannot narrow by themselves.
  func admits(_ item: Item) -> Bool {
    if let genre, !item.genres.contains(where: { Genre(name: $0) == genre }) { return false }
    if let decade, item.year.map({ $0 / 10 * 10 }) != decade { return false }
    return (item.rating ?? 0) >= minimumRating ?? 0
  }

  /// Such as `Horror Movies · 1980s · ★ 7+`.
  package var heading: String {
    let noun: String = if kind == .tv { "TV" } else { "Movies" }
    var parts: [String] = [genre.map { "\($0.rawValue) \(noun)" } ?? noun]
    if let decade { parts.append("\(decade)s") }
    if let minimumRating {
      let number: String = Int(exactly: minimumRating).map(String.init) ?? String(minimumRating)
      parts.append("★ \(number)+")
    }
    if isOnMyServices { parts.append("on my services") }
    return parts.joined(separator: " · ")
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

  /// TMDB has no such genres for shows.
  package static func offered(for kind: Kind) -> [Genre] {
    guard kind == .tv else { return allCases }
    return allCases.filter { ![.history, .horror, .music, .romance, .thriller].contains($0) }
  }
}
