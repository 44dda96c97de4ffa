import Catalog

/// Stands for one viewing.
package struct ViewingKey: Hashable, Sendable {
  let title: RecordID
  let id: RecordID
}

/// What the user says of one viewing.
package struct ViewingDetails: Hashable, Sendable {
  /// In characters.
  package static let noteLimit: Int = 100_000

  /// Nil if it is unknown.
  package var day: Day?
  /// From 1 to 10.
  package var rating: Int?
  package var note: String?

  package init(day: Day?, rating: Int? = nil, note: String? = nil) {
    self.day = day
    self.rating = rating
    self.note = note
  }

  package var hasWords: Bool { rating != nil || note != nil }
}

/// A viewing as the diary shows it.
package struct LoggedViewing: Hashable, Sendable {
  package let key: ViewingKey
  package let details: ViewingDetails
  /// By the numbers that it has now. Nil for a film or a whole show.
  package let episode: EpisodeReference?
  /// Nil also if the source no longer lists the episode.
  package let episodeName: String?
  /// The episode before this one, which shows whether a run that crosses into a new season skips any.
  fileprivate let episodeBefore: EpisodeReference?

  init(_ viewing: Viewing, among index: EpisodeIndex?) {
    let listed: Episode? = viewing.reference.flatMap { index?.episode($0) }
    key = viewing.key
    details = ViewingDetails(day: viewing.day, rating: viewing.rating, note: viewing.note)
    episode = listed?.reference ?? viewing.reference
    episodeName = listed?.name.nonEmpty
    episodeBefore = listed.flatMap { index?.episode(before: $0.reference) }?.reference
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
    let isUnbroken: Bool = zip(episodes, episodes.dropFirst()).allSatisfy { one, next in
      guard let number = one.number, let nextNumber = next.number else { return false }
      guard one.season == next.season else { return followed.contains(one) }
      return nextNumber &- number == 1
    }
    guard isUnbroken, let end = last.number else { return "\(episodes.count) episodes" }
    if first.season == last.season { return "\(first)–\(end)" }
    return "\(first) – \(last)"
  }
}

extension String {
  /// Whether it is past the limit of a note, which is the longest text that a record may hold.
  package var isTooLongToKeep: Bool { utf8.count > ViewingDetails.noteLimit && count > ViewingDetails.noteLimit }
}
