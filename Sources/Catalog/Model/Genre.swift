/// The genres that lists can be narrowed to. Their raw values are their names in English.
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
