import Catalog

/// What one row of `diary` adds to the statistics. It is kept in that row, so that they read no viewing and no episode.
struct DiaryTally: Equatable {
  static let columns: String = "films, episodes, minutes, untimed, whole_shows, is_estimated"
  /// A longer runtime is a service's mistake.
  private static let runtimes: ClosedRange<Int> = 1...60_000

  var tally: Tally = .init()
  /// A show that was marked as a whole says neither when each episode was watched, nor how many were.
  var wholeShows: Int = 0
  /// The row's day is only when a file said that it was logged or rated.
  var isEstimated: Bool = false

  var stored: [StoredValue] {
    [
      tally.films.stored, tally.episodes.stored, tally.minutes.stored, tally.untimed.stored, wholeShows.stored,
      isEstimated.stored,
    ]
  }

  /// An episode counts for its own runtime or none. A show's is often just its latest episode's, such as a finale.
  mutating func add(episode viewing: Viewing, minutes: Int?) {
    tally.episodes += 1
    add(minutes: minutes)
    if viewing.isDayEstimated { isEstimated = true }
  }

  private mutating func add(minutes: Int?) {
    guard let minutes, Self.runtimes.contains(minutes) else {
      tally.untimed += 1
      return
    }
    tally.minutes += minutes
  }
}

extension DiaryTally {
  /// A viewing of a whole title. Videos, photos and songs count for nothing.
  init(_ viewing: Viewing, of kind: Kind, minutes: Int?) {
    isEstimated = viewing.isDayEstimated
    if kind == .tv { wholeShows = 1 }
    guard kind == .movie else { return }
    tally.films = 1
    add(minutes: minutes)
  }

  /// Reads `columns`. Each is cut to 32 bits, so that no sum over a damaged store can overflow.
  init(_ row: Database.Row, startingAt first: Int32) {
    func count(_ offset: Int32) -> Int { Int(UInt32(clamping: row.integer(first + offset))) }
    tally = Tally(films: count(0), episodes: count(1), minutes: count(2), untimed: count(3))
    wholeShows = count(4)
    isEstimated = row.flag(first + 5)
  }
}
