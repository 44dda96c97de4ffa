import Catalog

/// A viewing as the diary shows it.
package struct LoggedViewing: Hashable, Sendable {
  package let key: ViewingKey
  package let details: ViewingDetails
  /// By the numbers that it has now. Nil for a film or a whole show.
  package let episode: EpisodeReference?
  /// Nil also if the source no longer lists the episode.
  package let episodeName: String?
  /// It is of an episode that the source does not list.
  package let isUnplaced: Bool
  /// Its day is only when a file said that it was logged or rated.
  package let isDayEstimated: Bool
  /// The same film or episode has an earlier viewing.
  package let isRewatch: Bool
  /// The episode before this one, which shows whether a run that crosses into a new season skips any.
  fileprivate let episodeBefore: EpisodeReference?

  fileprivate init(_ viewing: ToldViewing, isRewatch: Bool, among index: EpisodeIndex?) {
    let shown: Viewing = viewing.shown
    key = shown.key
    details = ViewingDetails(day: shown.day, rating: shown.rating, note: shown.note)
    episode = viewing.episode
    episodeName = viewing.place.flatMap { index?.episodes[$0].name.nonEmpty }
    isUnplaced = index != nil && viewing.episode != nil && viewing.place == nil
    isDayEstimated = shown.isDayEstimated && shown.day != nil
    self.isRewatch = isRewatch
    episodeBefore = viewing.place.flatMap { index?.episode(before: $0) }?.reference
  }
}

extension ToldViewings {
  /// Oldest first.
  var logged: [LoggedViewing] {
    var seen: Set<EpisodeReference?> = []
    return all.map { LoggedViewing($0, isRewatch: !seen.insert($0.episode).inserted, among: index) }
  }
}

extension [LoggedViewing] {
  /// Such as `S2 E4`, `S2 E4–6` or `S1 E9 – S2 E2`, and `5 episodes` if they skip some. Nil if they are not episodes.
  package var episodeRun: String? {
    let episodes: [EpisodeReference] = compactMap(\.episode).sorted {
      ($0.season, $0.number ?? .max) < ($1.season, $1.number ?? .max)
    }
    guard let first = episodes.first, let last = episodes.last else { return nil }
    guard episodes.count > 1 else { return first.description }
    let followed = Set(compactMap(\.episodeBefore))
    let isUnbroken = zip(episodes, episodes.dropFirst()).allSatisfy { one, next in
      guard let number = one.number, let nextNumber = next.number else { return false }
      guard one.season == next.season else { return followed.contains(one) }
      return nextNumber &- number == 1
    }
    guard isUnbroken, let end = last.number else { return "\(episodes.count) episodes" }
    if first.season == last.season { return "\(first)–\(end)" }
    return "\(first) – \(last)"
  }
}
