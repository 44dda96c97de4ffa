import Catalog
import Library

/// What `stats --json` prints. Scripts rely on these field names.
struct StatsReport: Encodable {
  /// A year, a month, a day, a genre, a person or a title.
  struct Part: Encodable {
    var year: Int?
    var month: String?
    var day: Day?
    var name: String?
    var titles: Int?
    let films: Int
    let episodes: Int
    let minutes: Int

    init(_ tally: Tally, year: Int? = nil, month: String? = nil, day: Day? = nil) {
      self.year = year
      self.month = month
      self.day = day
      films = tally.films
      episodes = tally.episodes
      minutes = tally.minutes
    }

    init(_ share: Stats.Share) {
      self.init(share.tally)
      name = share.name
      titles = share.titles
    }
  }

  struct Decade: Encodable {
    let decade: Int
    let titles: Int
  }

  struct Ratings: Encodable {
    let mine: [Int]
    let `public`: [Int]
    let myAverage: Double?
    let publicAverage: Double?
  }

  struct Apart: Encodable {
    let noDay: Int
    let estimatedDay: Int
    let noRuntime: Int
    let wholeShows: Int
  }

  let year: Int?
  let films: Int
  let episodes: Int
  let minutes: Int
  let titles: Int
  let apart: Apart
  let years: [Part]
  let months: [Part]
  let days: [Part]
  let genres: [Part]
  let decades: [Decade]
  let ratings: Ratings
  let directors: [Part]
  let actors: [Part]
  let mostWatched: [Part]

  init(_ stats: Stats) {
    year = stats.year
    films = stats.total.films
    episodes = stats.total.episodes
    minutes = stats.total.minutes
    titles = stats.titleCount
    apart = Apart(
      noDay: stats.undated, estimatedDay: stats.estimated, noRuntime: stats.total.untimed, wholeShows: stats.wholeShows)
    let covered: [Int] = stats.year.map { [$0] } ?? stats.months.keys.sorted()
    years = covered.map { Part(stats.years[$0] ?? .zero, year: $0) }
    months = covered.flatMap { year in
      zip(1..., stats.months(of: year)).map { month, tally in
        Part(tally, month: Day(year: year, month: month, day: 1).map { String($0.description.prefix(7)) })
      }
    }
    days = stats.days.sorted { $0.key < $1.key }.map { Part($0.value, day: $0.key) }
    genres = stats.genres.map(Part.init)
    decades = stats.decades.sorted { $0.key < $1.key }.map { Decade(decade: $0.key, titles: $0.value) }
    ratings = Ratings(
      mine: stats.ratings.mine, public: stats.ratings.theirs, myAverage: stats.ratings.myAverage.map(Self.rounded),
      publicAverage: stats.ratings.theirAverage.map(Self.rounded))
    directors = stats.directors.map(Part.init)
    actors = stats.actors.map(Part.init)
    mostWatched = stats.titles.map(Part.init)
  }

  private static func rounded(_ average: Double) -> Double { (average * 100).rounded() / 100 }
}
