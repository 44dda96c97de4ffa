import Catalog
import Platform

/// A film or a show of which the user has files.
package struct OwnedTitle: Equatable, Sendable {
  /// A command line has room for no more.
  private static let longestRun: Int = 200

  package let item: Item
  /// The best one of the film or of each episode, in the order of watching. Specials come last.
  package private(set) var copies: [OwnedCopy]
  /// A show's episodes as they are listed. Empty until those have been fetched.
  let episodes: [Episode]
  /// The episode that follows the furthest watched, if the show has been started.
  package let nextEpisode: EpisodeReference?
  let isStarted: Bool

  /// What playing the title as a whole plays. It never skips an episode that the user lacks.
  package var next: OwnedCopy? {
    if let nextEpisode { return copy(of: nextEpisode) }
    if let halfWatched { return halfWatched }
    return if isStarted { nil } else { copies.first }
  }

  /// The one that was left most recently.
  package var halfWatched: OwnedCopy? {
    copies.filter { $0.resume != nil }.max { $0.resume?.ended ?? .distantPast < $1.resume?.ended ?? .distantPast }
  }

  /// Whether any of it can be played now.
  package var isInReach: Bool { copies.contains { !$0.isAway } }

  /// A file that starts with the episode comes before a double one that ends with it.
  package func copy(of episode: EpisodeReference) -> OwnedCopy? {
    copies.last { $0.episodes.contains { $0.byNumbers == episode.byNumbers } }
  }

  /// For a copy that is playing, whose position is not read from the shelf at every step.
  package mutating func move(_ copy: OwnedCopy, to position: Int) {
    guard let index = copies.firstIndex(where: { $0.episodes == copy.episodes }) else { return }
    copies[index].resume?.position = position
  }

  /// This copy and those that follow it, up to the first episode that is missing or out of reach.
  package func run(from first: OwnedCopy) -> [OwnedCopy] {
    var run: [OwnedCopy] = [first]
    while let following = run.last?.episodes.last.flatMap(episode(after:)), let copy = copy(of: following),
      !copy.isAway, run.count < Self.longestRun
    {
      run.append(copy)
    }
    return run
  }

  /// The episodes that have a file, in runs that follow one another.
  package var held: [[EpisodeReference]] {
    var runs: [[EpisodeReference]] = []
    for reference in copies.flatMap(\.episodes).map(\.byNumbers).uniqued(by: \.self) {
      if let last = runs.last?.last, last.season == reference.season, last.number.map({ $0 + 1 }) == reference.number {
        runs[runs.count - 1].append(reference)
      } else {
        runs.append([reference])
      }
    }
    return runs
  }

  /// The episodes that have aired and have no file, in runs that follow one another. Specials are left out.
  package func missing(on today: Day) -> [[EpisodeReference]] {
    let owned = Set<EpisodeReference>(copies.flatMap(\.episodes).map(\.byNumbers))
    let aired: [Episode] = episodes.filter { !$0.isSpecial && $0.date.map { $0 <= today } ?? false }
    return aired.map(\.reference.byNumbers).split(whereSeparator: owned.contains).map(Array.init)
  }

  private func episode(after reference: EpisodeReference) -> EpisodeReference? {
    guard !episodes.isEmpty else {
      return reference.number.map { EpisodeReference(season: reference.season, number: $0 + 1) }
    }
    let regular: [EpisodeReference] = episodes.filter { !$0.isSpecial }.map(\.reference.byNumbers)
    return regular.drop { $0 != reference.byNumbers }.dropFirst().first
  }
}

/// A film, an episode or a double episode that can be played: one file, or its parts in order.
package struct OwnedCopy: Equatable, Sendable {
  package let videos: [Video]
  /// Empty for a film.
  package let episodes: [EpisodeReference]
  /// It may have been left in another copy of the same film or episode.
  package internal(set) var resume: ResumePoint?
  /// What Blossom has copied of the same film or episode, or is copying.
  package internal(set) var kept: [KeptCopy] = []
  /// Whether another machine that is in reach has the same film or episode.
  package internal(set) var isElsewhereToo: Bool = false

  package var place: VideoPlace { VideoPlace(ofPath: path) }
  package var isAway: Bool { videos.contains(where: \.isAway) }
  /// Whether Blossom made this very one.
  package var isKeptCopy: Bool { kept.contains { $0.path == path } }
  /// Whether it is on another machine, and some of it has no copy here or on its way.
  package var canBeCopied: Bool {
    place != .here && kept.count < videos.count
  }
  package var isGuess: Bool { videos.contains { $0.doubt?.isGuess == true } }
  package var path: String { videos.first?.path ?? "" }

  /// False if it is in parts and some are missing, so that its end may not be the film's.
  package var isWhole: Bool {
    let parts: [Int] = videos.compactMap(\.part)
    return parts.isEmpty || parts.count > 1 && parts == Array(1...parts.count)
  }

  /// Such as `S2 E4` or `S2 E4–5`. Nil for a film.
  package var label: String? { episodes.span }

  var size: Int { videos.reduce(0) { $0 &+ $1.size } }
}

/// One file, and what it holds.
package struct ShelvedFile: Equatable, Sendable {
  package let video: Video
  /// Nil if it is no known title.
  package let item: Item?
  /// With its other parts, if it has any.
  package let copy: OwnedCopy
  /// The film's runtime, or that of the show's usual episode.
  package let minutes: Int?
}

extension [EpisodeReference] {
  /// From the first to the last, such as `S2 E4–5` or `S1 E9–S2 E1`. Nil if there are none.
  package var span: String? {
    guard let first, let last else { return nil }
    guard count > 1 else { return first.description }
    guard first.season == last.season, let number = last.number else { return "\(first)–\(last)" }
    return "\(first)–\(number)"
  }
}
