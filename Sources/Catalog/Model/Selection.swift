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
    let subject: String = [genre?.rawValue, kind == .tv ? "TV" : "Movies"].compactMap { $0 }.joined(separator: " ")
    let rating: String? = minimumRating.map { "★ \(Int(exactly: $0).map(String.init) ?? String($0))+" }
    return [subject, decade.map { "\($0)s" }, rating, isOnMyServices ? "on my services" : nil].compactMap { $0 }
      .joined(separator: " · ")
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
    let spelled: String = ["scifi", "sci-fi", "science-fiction"].contains(name.lowercased()) ? "Science Fiction" : name
    guard let genre = Self.allCases.first(where: { $0.rawValue.lowercased() == spelled.lowercased() }) else {
      return nil
    }
    self = genre
  }

  /// TMDB has no such genres for shows.
  package static func offered(for kind: Kind) -> [Genre] {
    kind == .tv ? allCases.filter { ![.history, .horror, .music, .romance, .thriller].contains($0) } : allCases
  }
}
