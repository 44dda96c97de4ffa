import Catalog
import Platform

/// What IMDb's `Title Type` says, in any of the site's languages.
enum IMDbTitleType {
  case film, show, episode, other

  private static let otherWords: [String] = [
    "game", "videospiel", "computerspiel", "jeu", "juego", "gioco", "jogo", "गेम", "ゲーム", "игра",
    "podcast", "balado", "पॉडकास्ट", "person",
  ]
  private static let episodeWords: [String] = ["episod", "folge", "capitulo", "aflevering", "एपिसोड", "エピソード", "эпизод"]
  private static let showWords: [String] = ["serie", "serial", "सीरीज", "सीरिज", "シリーズ", "сериал"]

  /// An unknown word counts as a film until the id is matched.
  init(_ written: String) {
    let word: String = written.folded
    // By bytes, since a vowel sign may join the last letter of a Hindi word.
    func isAny(of words: [String]) -> Bool { words.contains { word.utf8.firstRange(of: $0.utf8) != nil } }
    if isAny(of: Self.otherWords) {
      self = .other
    } else if isAny(of: Self.episodeWords) {
      self = .episode
    } else if isAny(of: Self.showWords) || ["tv", "show", "tv show"].contains(word) {
      self = .show
    } else {
      self = .film
    }
  }

  var kind: Kind { self == .show ? .tv : .movie }
}
