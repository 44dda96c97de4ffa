/// Some viewings of films and episodes, added up.
package struct Tally: Equatable, Sendable {
  package var films: Int
  package var episodes: Int
  package var minutes: Int
  /// The viewings that have no runtime, and so add nothing to `minutes`.
  package var untimed: Int

  package init(films: Int = 0, episodes: Int = 0, minutes: Int = 0, untimed: Int = 0) {
    self.films = films
    self.episodes = episodes
    self.minutes = minutes
    self.untimed = untimed
  }

  package var viewings: Int { films + episodes }

  static func += (sum: inout Tally, more: Tally) {
    sum.films += more.films
    sum.episodes += more.episodes
    sum.minutes += more.minutes
    sum.untimed += more.untimed
  }
}
