/// TMDB's genre ids. Lists carry only these, and a table saves a request before the first paint.
enum TMDBGenres {
  private static let movieIDs: [Genre: Int] = [
    .action: 28, .adventure: 12, .animation: 16, .comedy: 35, .crime: 80, .documentary: 99, .drama: 18,
    .family: 10751, .fantasy: 14, .history: 36, .horror: 27, .music: 10402, .mystery: 9648, .romance: 10749,
    .scienceFiction: 878, .thriller: 53, .war: 10752, .western: 37,
  ]
  private static let showIDs: [Genre: Int] = [
    .action: 10759, .adventure: 10759, .scienceFiction: 10765, .fantasy: 10765, .war: 10768,
  ]
  private static let otherNames: [Int: String] = [
    10759: "Action & Adventure", 10762: "Kids", 10763: "News", 10764: "Reality", 10765: "Sci-Fi & Fantasy",
    10766: "Soap", 10767: "Talk", 10768: "War & Politics", 10770: "TV Movie",
  ]

  static let names: [Int: String] = otherNames.merging(movieIDs.map { ($1, $0.rawValue) }) { name, _ in name }

  static func id(of genre: Genre, for kind: Kind) -> Int {
    if kind == .tv, let id = showIDs[genre] { return id }
    return movieIDs[genre] ?? 0
  }
}
