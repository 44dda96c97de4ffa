import Catalog

/// What was watched in one year, or in all time.
package struct Stats: Equatable, Sendable {
  /// A genre, a person or a title, and how much of it was watched.
  package struct Share: Equatable, Sendable {
    package var name: String
    package var titles: Int
    package var tally: Tally
  }

  /// The watched titles that the user has rated.
  package struct Ratings: Equatable, Sendable {
    /// How many have each rating from 1 to 10. The public's are rounded.
    package var mine: [Int] = Array(repeating: 0, count: 10)
    package var theirs: [Int] = Array(repeating: 0, count: 10)
    /// Both are over the titles that have both ratings, if any has.
    package var myAverage: Double?
    package var theirAverage: Double?
  }

  /// Nil for all time.
  package let year: Int?
  /// All time takes in the viewings that no year can.
  package var total: Tally = .init()
  package var titleCount: Int = 0
  /// The viewings in the whole library that have no day.
  package var undated: Int = 0
  /// The viewings whose day is only when they were logged or rated, in this year or in any.
  package var estimated: Int = 0
  package var wholeShows: Int = 0
  /// Every year that has a viewing, whichever was asked for.
  package var years: [Int: Tally] = [:]
  /// By year, twelve each.
  package var months: [Int: [Tally]] = [:]
  package var days: [Day: Tally] = [:]
  /// By the first year of each, how many titles came out in it.
  package var decades: [Int: Int] = [:]
  package var ratings: Ratings = .init()
  /// These four have the most watched first.
  package var genres: [Share] = []
  package var directors: [Share] = []
  package var actors: [Share] = []
  package var titles: [Share] = []
  /// The best rated of the titles that were watched.
  package var favourites: [SavedItem] = []

  package var isEmpty: Bool { total.viewings == 0 && wholeShows == 0 }

  package func months(of year: Int) -> [Tally] { months[year] ?? Array(repeating: Tally(), count: 12) }
}
