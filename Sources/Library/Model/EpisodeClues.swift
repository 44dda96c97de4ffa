import Catalog

/// All that a witness says of which episode it means.
struct EpisodeClues: Hashable, Sendable {
  var reference: EpisodeReference
  var name: String?
  var aired: Day?
  /// Stands for whose numbers these are. Only clues with the same one say anything of each other.
  var numbering: String = ""
  /// Its number counted from the show's start, where the witness says so itself.
  var runningNumber: Int?
}

extension EpisodeClues {
  /// All that a source says of an episode, in its usual order.
  init(of episode: Episode) {
    self.init(
      reference: episode.inUsualOrder.reference, name: episode.name.isEmpty ? nil : episode.name, aired: episode.date,
      numbering: Self.issuer(of: episode.id))
  }

  /// Such as `tmdb`.
  static func issuer(of id: String) -> String { String(Substring(id.utf8.prefix { $0 != UInt8(ascii: ":") })) }
}
