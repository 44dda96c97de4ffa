import Platform

/// One episode of a show, as one source numbers it.
package struct Episode: Hashable, Sendable {
  package struct Numbers: Hashable, Sendable {
    package let season: Int
    package let number: Int?

    package init(season: Int, number: Int?) {
      self.season = season
      self.number = number
    }
  }

  /// The source's own, such as `tvmaze:episode:1`. It outlasts a renumbering.
  package var id: String
  package var season: Int
  /// Nil for TVmaze's specials, which only their id names.
  package var number: Int?
  package var name: String = ""
  /// The day of broadcast, as the source gives it.
  package var date: Day?
  /// The moment of broadcast, only where the source really knows it.
  package var airs: Date?
  package var minutes: Int?
  package var overview: String = ""
  package var still: Picture?
  /// Its numbers in the source's usual order, while it is listed in another.
  package var usualNumbers: Numbers?

  package init(id: String, season: Int, number: Int?) {
    self.id = id
    self.season = season
    self.number = number
  }

  /// TMDB keeps specials in season 0, and TVmaze gives them no number.
  package var isSpecial: Bool { season == 0 || number == nil }

  /// The season that it is listed under, which is 0 for every special.
  package var seasonShown: Int { isSpecial ? 0 : season }

  /// The day on which it airs where the user is.
  package var day: Day? { airs.map(Day.init(localAt:)) ?? date }

  /// The moment from which it can be watched. Nil if it has no date.
  package var start: Date? { airs ?? date?.localStart }

  package var reference: EpisodeReference { EpisodeReference(season: season, number: number, id: id) }

  /// The episode as its source usually numbers it.
  package var inUsualOrder: Episode {
    guard let usualNumbers else { return self }
    var usual = self
    usual.season = usualNumbers.season
    usual.number = usualNumbers.number
    usual.usualNumbers = nil
    return usual
  }

  /// Such as `S2 E5 · Thaw`.
  package var label: String { name.isEmpty ? reference.description : "\(reference) · \(name)" }

  package func hasAired(at now: Date, today: Day) -> Bool {
    if let airs { return airs <= now }
    guard let date else { return false }
    return date <= today
  }
}

/// Names an episode: by its id if that is known, and by its numbers.
package struct EpisodeReference: Hashable, Sendable, CustomStringConvertible {
  private static let namePrefix: String = "named:"

  package var season: Int
  package var number: Int?
  package var id: String?

  package init(season: Int, number: Int?, id: String? = nil) {
    self.season = season
    self.number = number
    self.id = id
  }

  /// Reads `S2E5`, `s02 e05` or `2x05`, alone or at the start of a label such as `S2 E5 · Thaw`.
  package init?(_ text: String) {
    let written: String = text.prefix { $0 != "·" }.lowercased().filter { !$0.isWhitespace }
    let parts: [Substring] =
      if written.hasPrefix("s") {
        written.dropFirst().split(separator: "e", omittingEmptySubsequences: false)
      } else {
        written.split(separator: "x", omittingEmptySubsequences: false)
      }
    guard parts.count == 2, let season = UInt16(parts[0]), let number = UInt32(parts[1]) else { return nil }
    self.init(season: Int(season), number: Int(number))
  }

  /// An episode that a file gives only by its name. `season` is 0 if it does not give that either.
  package init(season: Int, named name: String) {
    self.init(season: season, number: nil, id: Self.namePrefix + String(name.singleLine.unicodeScalars.prefix(150)))
  }

  /// Nil unless it is known only by its name.
  package var writtenName: String? {
    guard let id, number == nil, id.utf8.starts(with: Self.namePrefix.utf8) else { return nil }
    return String(id.unicodeScalars.dropFirst(Self.namePrefix.count))
  }

  package var description: String {
    guard let writtenName else { return NextEpisode.number(season: season, episode: number) }
    if season == 0 { return "“\(writtenName)”" }
    return "S\(season) “\(writtenName)”"
  }
}

/// All of a show's episodes from one source, in order of season and number.
package struct EpisodeGuide: Hashable, Sendable {
  package let source: ItemID.Source
  package let episodes: [Episode]
  /// The source expects no more of them.
  package let hasEnded: Bool
  /// The show's `episodeStamp` when these were fetched.
  package let stamp: String?

  /// `episodes` must be in order already.
  package init(source: ItemID.Source, episodes: [Episode], hasEnded: Bool, stamp: String? = nil) {
    self.source = source
    self.episodes = episodes
    self.hasEnded = hasEnded
    self.stamp = stamp
  }

  /// Takes episodes in any order. Unless they are all that the show's details tell of, they get no stamp, and so are
  /// fetched again.
  init(_ unsorted: [Episode], of show: Detail, matchesDetails: Bool) {
    let episodes: [Episode] = unsorted.uniqued(by: \.id).sortedByNumbers()
    let stamp: String? = if matchesDetails { show.episodeStamp } else { nil }
    self.init(source: show.item.id.source, episodes: episodes, hasEnded: show.hasEnded == true, stamp: stamp)
  }

  /// The name of the service whose numbering this is.
  package var sourceName: String { Service.all.first { $0.idSource == source }?.name ?? source.rawValue }
}

extension [Episode] {
  /// Those with no number come last in their season.
  package func sortedByNumbers() -> [Episode] {
    sorted { ($0.season, $0.number ?? .max) < ($1.season, $1.number ?? .max) }
  }
}
