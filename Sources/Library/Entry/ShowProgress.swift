import Catalog
import Platform

/// How far the user is through a show. It is worked out from the viewings, the episodes and the time, and is never
/// stored as a record.
package struct ShowProgress: Equatable, Sendable {
  /// What the viewings that count say of one episode.
  package struct Mark: Equatable, Sendable {
    package var day: Day?
    package var rating: Int?
  }

  /// Nil until the show's episodes have been fetched.
  package let guide: EpisodeGuide?
  /// For each episode of the guide, nil if it is unwatched.
  package private(set) var marks: [Mark?]
  /// How many viewings are of episodes that the guide does not have. They are kept, but count for nothing here.
  package private(set) var misfits: Int = 0
  package private(set) var summary: ShowSummary

  /// The place of the next episode in the guide, and of the first that is still to air.
  package private(set) var nextPlace: Int?
  private(set) var comingPlace: Int?
  /// The moment from which an episode is waiting. Nil if none with a date follows the furthest watched.
  private(set) var waitingFrom: Date?
  /// The moment at which another episode airs, and these figures no longer hold.
  private(set) var staleAt: Date?

  /// For a show that is not saved.
  package init(_ guide: EpisodeGuide, now: Date) { self.init(nil, told: nil, guide: guide, now: now) }

  init(_ entry: Entry, guide: EpisodeGuide?, now: Date) {
    self.init(entry, told: entry.told(by: guide), guide: guide, now: now)
  }

  /// `told` must be the entry's viewings by this guide.
  init(_ entry: Entry?, told: ToldViewings?, guide: EpisodeGuide?, now: Date) {
    self.guide = guide
    marks = Array(repeating: nil, count: guide?.episodes.count ?? 0)
    summary = ShowSummary(state: .notStarted, hasEpisodes: guide != nil, isRewatching: entry?.rewatchingSince != nil)
    if let entry, let told { mark(told, of: entry) }
    count(now: now)
    summary.state = state(of: entry)
  }

  package var episodes: [Episode] { guide?.episodes ?? [] }

  private mutating func mark(_ told: ToldViewings, of entry: Entry) {
    guard let index = told.index else { return }
    misfits = told.unplacedCount
    let isRewatching = entry.rewatchingSince != nil
    for viewing in told.all where !isRewatching || entry.counts(viewing.shown) {
      let shown: Viewing = viewing.shown
      if let place = viewing.place {
        marks[place] = Mark(day: shown.day, rating: shown.rating ?? marks[place]?.rating)
      } else if viewing.episode == nil {
        for place in index.places(airedBy: entry.reach(of: shown)) where marks[place] == nil {
          marks[place] = Mark(day: shown.day)
        }
      }
    }
  }

  /// Specials are left out. Gaps are counted, but only what follows the furthest watched can be next.
  private mutating func count(now: Date) {
    let today = Day(localAt: now)
    let regular: [Int] = episodes.indices.filter { !episodes[$0].isSpecial }
    let furthest: Int = regular.last { marks[$0] != nil } ?? -1
    for place in regular {
      let episode = episodes[place]
      if marks[place] != nil { summary.watched += 1 }
      if episode.hasAired(at: now, today: today) {
        summary.aired += 1
        if marks[place] == nil { summary.left += 1 }
        if place > furthest && nextPlace == nil { nextPlace = place }
      } else if let start = episode.start {
        staleAt = min(start, staleAt ?? start)
        guard place > furthest, start < waitingFrom ?? .distantFuture else { continue }
        waitingFrom = start
        comingPlace = place
      }
    }
    summary.next = nextPlace.map { episodes[$0] }
    summary.coming = comingPlace.map { episodes[$0] }
    if let next = summary.next { waitingFrom = next.start }
  }

  private func state(of entry: Entry?) -> ShowState {
    guard let entry else { return .notStarted }
    if let status = entry.status { return status }
    guard entry.isStarted(given: summary) else { return .notStarted }
    let isSeenWhole = entry.viewings.contains { $0.isOfWholeTitle && entry.counts($0) }
    guard let guide else { return isSeenWhole ? .finished : .watching }
    if nextPlace != nil { return .watching }
    let isOver = guide.hasEnded && summary.left == 0 && comingPlace == nil
    return if isOver { .finished } else { .caughtUp }
  }
}
