import Platform
import Testing

@testable import Catalog
@testable import Library

struct ComingTests {
  let show = TestShow()
  let film = item("tmdb:movie:1", "Heat")
  var library: TestLibrary { show.library }

  func day(_ offset: Int) -> Day { library.today.adding(days: offset) }

  func coming(isOneATitle: Bool = false) async throws -> [Coming] {
    try await library.store.answer(ComingQuery(from: library.today, isOneATitle: isOneATitle))
  }

  func saveFilm(in library: TestLibrary, cinema: Int, digital: Int) async throws {
    var detail = Detail(film)
    detail.cinemaDate = day(cinema)
    detail.digitalDate = day(digital)
    try await library.store.save(film, detail: detail)
  }

  func episodes(on offsets: [Int]) -> [Episode] {
    offsets.enumerated().map { TestShow.episode(1, $0 + 1, day($1).description) }
  }

  @Test func theDayOfReleaseIsIncludedAndTheDayBeforeIsNot() async throws {
    try await saveFilm(in: library, cinema: 0, digital: 5)
    try await show.list(episodes(on: [-1, 0, 7]))
    #expect(try await coming().map(\.label) == ["S1 E2", "In cinemas", "Digital release", "S1 E3"])
    #expect(try await coming(isOneATitle: true).map(\.label) == ["S1 E2", "In cinemas"])
    library.advance(days: 1)
    #expect(try await coming().map(\.label) == ["Digital release", "S1 E3"])
  }

  @Test(arguments: [(nil, "Release"), (4, "Digital release"), (9, "Digital release")])
  func aFilmWithNoDayInCinemasIsNotSaidToBeThere(digital: Int?, label: String) async throws {
    var detail = Detail(film)
    detail.item.date = day(4)
    detail.digitalDate = digital.map(day)
    try await library.store.save(film, detail: detail)
    #expect(try await coming().map(\.label) == [label])
  }

  @Test func anEventKeepsItsIDWhenItMovesAndInAnotherLibrary() async throws {
    try await saveFilm(in: library, cinema: 1, digital: 2)
    try await show.list(episodes(on: [3, 4]))
    let ids = try await coming().map(\.id)
    #expect(Set(ids).count == 4)

    var moved = episodes(on: [13, 14])
    moved[1].season = 2
    for library in [library, TestLibrary()] {
      try await TestShow(in: library).list(moved)
      try await saveFilm(in: library, cinema: 11, digital: 12)
      let events = try await library.store.answer(ComingQuery(from: library.today))
      #expect(events.map(\.id) == ids && events.map(\.day) == (11...14).map(day))
    }
  }

  @Test func aDroppedShowIsLeftOutAndAPausedOneIsNot() async throws {
    try await show.list()
    try await show.set(.paused)
    #expect(try await coming().map(\.label) == ["S2 E3"])
    try await show.set(.dropped)
    #expect(try await coming() == [])
  }

  @Test func anEpisodeIsMarkedHereAsOnItsShowsPage() async throws {
    try await show.list(episodes(on: [5, 6]))
    #expect(try await coming().map(\.isWatched) == [false, false])
    try await show.toggle(.at(1, 2))
    #expect(try await coming().map(\.isWatched) == [false, true])
    try await show.toggle(.at(1, 2))
    library.advance(days: 5)
    try await show.toggle(.whole)
    #expect(try await coming().map(\.isWatched) == [true, false])
  }

  @Test func theUsersTitlesWaitUntilASourcesListReachesTheirDay() async throws {
    try await show.list(episodes(on: [3, 9]))
    let listed = [5, 1].map { offset in item("tmdb:movie:\(offset)", "Film \(offset)") { $0.date = day(offset) } }
    let mine = try await coming()
    let names = [false, true].map { isWhole in
      Coming.merging(mine, into: listed, isWhole: isWhole, today: library.today).map(\.item.name)
    }
    #expect(names == [["Film 1", "Dark", "Film 5"], ["Film 1", "Dark", "Film 5", "Dark"]])
  }
}
