import Catalog
import Platform

/// The words that people write for a film, a series or something else, in any of the languages of `ColumnRole`.
enum WrittenKind {
  private static let filmWords: Set<String> = [
    "film", "films", "movie", "movies", "featurefilm", "filme", "filmes", "spielfilm", "kinofilm", "pelicula",
    "peliculas", "speelfilm",
  ]

  private static let seriesWords: Set<String> = [
    "tv", "show", "shows", "tvshow", "tvshows", "series", "serie", "serien", "tvseries", "tvserie", "serietv",
    "miniseries", "miniserie", "fernsehserie", "seriado",
  ]

  private static let otherMedia: Set<String> = [
    "book", "buch", "livre", "libro", "livro", "boek", "manga", "comic", "album", "spiel", "videospiel", "jeu",
    "jeuvideo", "juego", "videojuego", "gioco", "videogioco", "jogo", "videojogo", "spel", "folge", "aflevering",
  ]

  /// Nil for what Downloads does not hold. An unknown word, perhaps a translated one, counts as a film until matched.
  static func kind(named text: String) -> Kind? {
    if text.isEmpty { return .movie }
    let word: String = text.folded.filter(\.isLetter)
    if otherMedia.contains(word) || ["episod", "game", "podcast", "person"].contains(where: { word.contains($0) }) {
      return nil
    }
    if word.contains("serie") || seriesWords.contains(word) { return .tv }
    // IMDb's `Video` is a film that skipped the cinema. Blossom's own videos have ids that say so.
    return .movie
  }

  /// For one word of a heading, which may well be a plural. Episodes belong to a series, and are no other medium.
  static func isOtherMedium(_ word: String) -> Bool {
    let singular: String = if word.hasSuffix("s") { String(word.dropLast()) } else { word }
    let more: [String] = [
      "game", "videogame", "podcast", "novel", "lightnovel", "manhwa", "music", "audiobook", "bucher",
    ]
    return !["folge", "aflevering"].contains(singular) && (otherMedia.contains(singular) || more.contains(singular))
  }

  /// Whether the text is no more than a word for films or for series.
  static func isKind(_ text: String) -> Bool { filmWords.contains(text.wordKey) || seriesWords.contains(text.wordKey) }
}
