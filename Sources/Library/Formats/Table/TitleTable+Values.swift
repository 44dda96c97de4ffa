import Catalog
import Platform

/// The many ways in which a cell spells one value.
extension TitleTable {
  static func answer(_ text: String) -> Bool? {
    guard !text.isEmpty else { return nil }
    let word = String(
      String.UnicodeScalarView(text.folded.unicodeScalars.filter { !"\u{FE0F}.! ".unicodeScalars.contains($0) }))
    if yesWords.contains(word) { return true }
    return noWords.contains(word) ? false : nil
  }

  /// Also as a spreadsheet in each language writes a ticked box.
  private static let yesWords: Set<String> = [
    "yes", "y", "yep", "yeah", "true", "1", "x", "[x]", "✓", "✔", "✅", "☑", "☒", "👍", "ja", "j", "wahr", "oui", "o",
    "vrai", "si", "s", "verdadero", "vero", "sim", "verdadeiro", "waar",
  ]
  private static let noWords: Set<String> = [
    "no", "n", "nope", "false", "0", "[]", "✗", "✘", "❌", "☐", "⬜", "nein", "falsch", "non", "faux", "falso", "nao",
    "nee", "neen", "onwaar",
  ]

  /// A time with its zone, as Blossom exports it.
  static func moment(_ text: String) -> Date? {
    guard text.utf8.count >= 20, Day(text).map({ ImportRow.years.contains($0.year) }) == true else { return nil }
    return try? Date(text.replacing(" ", with: "T", maxReplacements: 1), strategy: .iso8601)
  }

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

  /// Whether the text is no more than a word for films or for series.
  static func isKind(_ text: String) -> Bool { filmWords.contains(text.wordKey) || seriesWords.contains(text.wordKey) }

  /// Whether it heads a row that adds up the others.
  static func isSum(_ name: String) -> Bool { name.utf8.count < 16 && sumWords.contains(name.lowercased()) }

  private static let sumWords: Set<String> = [
    "total", "total:", "totals", "sum", "average", "summe", "gesamt", "durchschnitt", "moyenne", "promedio", "totale",
    "totaal", "gemiddelde",
  ]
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
}
