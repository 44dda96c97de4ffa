/// Some viewings of films and episodes, added up.
package struct Tally: Equatable, Sendable {
  package static let zero: Tally = .init()

  package var films: Int = 0
  package var episodes: Int = 0
  package var minutes: Int = 0
  /// The viewings that have no runtime, and so add nothing to `minutes`.
  package var untimed: Int = 0

  package var viewings: Int { films + episodes }

  static func += (sum: inout Tally, more: Tally) {
    sum.films += more.films
    sum.episodes += more.episodes
    sum.minutes += more.minutes
    sum.untimed += more.untimed
  }
}
