import Platform
import Testing

@testable import Catalog
@testable import Library

struct StatsTests {
  private let library = TestLibrary()

  private func stats(_ year: Int?, where text: String = "") async throws -> Stats {
    try await library.store.answer(StatsQuery(year: year, terms: FilterTerms(text)))
  }

  @discardableResult
  private func watch(_ number: Int, on days: [String?], _ describe: (inout Detail) -> Void = { _ in }) async throws
    -> Item
  {
    var detail = Detail(item("tmdb:movie:\(number)", "Film \(number)", 1995) { $0.overview = "A plot." })
    describe(&detail)
    try await library.store.save(detail.item, detail: detail)
    for day in days {
      let details = ViewingDetails(day: day.flatMap(Day.init), rating: nil, note: nil)
      try await library.store.apply(.viewing(Subject(detail.item), .log(details)))
    }
    return detail.item
  }

  @Test func aYearHasOnlyItsOwnViewingsAndAllTimeHasTheUndatedToo() async throws {
    try await watch(1, on: ["2022-12-31", "2023-01-01", "2023-03-05", nil]) { $0.minutes = 100 }
    try await watch(2, on: ["2023-03-05"])
    let year = try await stats(2023)
    #expect(year.total == Tally(films: 3, minutes: 200, untimed: 1) && year.undated == 1 && year.titleCount == 2)
    #expect(year.months(of: 2023).prefix(4).map(\.films) == [1, 0, 2, 0])
    #expect(year.days.count == 2 && year.years.mapValues(\.films) == [2022: 1, 2023: 3])
    #expect(try await stats(nil).total == Tally(films: 5, minutes: 400, untimed: 1))
    #expect(try await stats(2023, where: "minutes:100").total.films == 2)
    #expect(try await stats(1999).isEmpty)
    #expect(try await library.store.answer(LatestYearQuery()) == 2023)
  }

  @Test func anEpisodeCountsForItsOwnRuntimeOnceThatIsKnown() async throws {
    let show = TestShow(in: library)
    try await show.list()
    try await show.log(.season(1), on: "2023-02-01")
    var detail = Detail(show.title)
    detail.minutes = 90
    try await library.store.refresh(show.title.id, with: detail)
    #expect(try await stats(2023).total == Tally(episodes: 3, untimed: 3))
    var episodes = TestShow.usualEpisodes
    episodes[1].minutes = 20
    episodes[2].minutes = 30
    try await show.list(episodes)
    #expect(try await stats(2023).total == Tally(episodes: 3, minutes: 50, untimed: 1))
    try await show.make(.unwatch(on: nil), to: .at(1, 2))
    #expect(try await stats(2023).total == Tally(episodes: 2, minutes: 20, untimed: 1))
  }

  @Test func aShowMarkedAsAWholeAddsNoEpisodes() async throws {
    let show = TestShow(in: library)
    try await show.list()
    try await show.log(.whole, on: "2023-02-01")
    let year = try await stats(2023)
    #expect(year.total == Tally() && year.wholeShows == 1 && year.days.isEmpty && year.decades == [2020: 1])
  }

  @Test func anEstimatedDayIsInNoYear() async throws {
    let export = """
      {"format":"blossom-downloads","version":1,"items":[{"item":{"id":"tmdb:movie:1","name":"Tide","overview":"",
      "genres":[],"aliases":[]},"viewings":[{"day":"2023-04-04","dayIsEstimated":true}]}]}
      """
    try await library.importing(export.utf8, named: "export.json")
    let year = try await stats(2023)
    let ever = try await stats(nil)
    #expect(year.total.films == 0 && year.estimated == 1)
    #expect(ever.total.films == 1 && ever.days.isEmpty)
  }

  @Test func peopleGenresAndRatingsCountTitlesAndNotViewings() async throws {
    let actor = item("tmdb:person:1", "Émile Roux, Jr.")
    let first = try await watch(1, on: ["2023-01-01", "2023-01-02", "2023-01-03"]) {
      $0.item.genres = ["Drama", "Science Fiction"]
      $0.item.rating = 6.5
      $0.makers = ["Ada Marsh"]
      $0.cast = [actor, item("tmdb:person:2", "Bo Lind")]
    }
    let second = try await watch(2, on: ["2023-02-01"]) {
      $0.item.genres = ["Science Fiction"]
      $0.cast = [actor]
    }
    try await library.store.rate(first, 9)
    try await library.store.rate(second, 2)
    let year = try await stats(2023)
    #expect(year.genres.map { "\($0.name) \($0.titles)" } == ["Science Fiction 2", "Drama 1"])
    #expect(year.actors.map { "\($0.name) \($0.titles)" } == ["Émile Roux, Jr. 2", "Bo Lind 1"])
    #expect(year.directors.map(\.name) == ["Ada Marsh"])
    #expect(year.ratings.mine == [0, 1, 0, 0, 0, 0, 0, 0, 1, 0] && year.ratings.theirs[6] == 1)
    #expect(year.ratings.myAverage == 9 && year.ratings.theirAverage == 6.5)
  }
}
