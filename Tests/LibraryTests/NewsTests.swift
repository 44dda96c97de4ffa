import Platform
import Testing

@testable import Catalog
@testable import Library

struct NewsTests {
  let show = TestShow()
  let film = item("tmdb:movie:1", "Heat")
  var library: TestLibrary { show.library }
  var store: LibraryStore { library.store }

  func day(_ offset: Int) -> Day { library.today.adding(days: offset) }

  /// What a refresh would print, so many days on.
  func told(afterDays days: Double = 0, services: [String] = ["MUBI"]) async throws -> [String] {
    library.advance(days: days)
    try await store.write(.otherChange) { try $0.relistStaleShows() }
    try await store.noteNews(services: services)
    return try await store.takeUntoldNews().map(\.sentence)
  }

  func row() async throws -> [String] { try await store.answer(NewsQuery()).map(\.item.name) }

  func stream(on services: [String], in region: String = "US") async throws {
    var detail = Detail(film)
    detail.availability = Availability(region: region)
    detail.availability?.stream = services
    try await store.save(film)
    try await store.refresh(film.id, with: detail)
  }

  @Test func anEpisodeIsToldOnceAndLeavesWhenItIsWatched() async throws {
    let days = [(1, 1, -9), (1, 2, -1), (1, 3, 2), (2, 1, 9), (2, 2, 9)]
    try await show.list(days.map { TestShow.episode($0, $1, day($2).description) })
    try await show.toggle(.upTo(1, 2))
    #expect(try await told() == [])
    #expect(try await row() == [])
    #expect(try await told(afterDays: 3) == ["Dark: S1 E3 is out"])
    #expect(try await told() == [])
    #expect(try await library.names(Filter(text: "is:new", progress: .all)) == ["Dark"])
    try await show.toggle(.next)
    #expect(try await row() == [])
    #expect(try await told(afterDays: 7) == ["Dark: Season 2 is out"])
    library.advance(days: 15)
    #expect(try await row() == [])
  }

  @Test func whatIsSavedOrEnteredLateOrDroppedIsNoNews() async throws {
    try await store.save(film)
    #expect(try await told() == [])
    var episodes = [TestShow.episode(1, 1, day(-90).description), TestShow.episode(1, 2, day(-80).description)]
    try await show.list(Array(episodes.prefix(1)))
    try await show.toggle(.next)
    #expect(try await told() == [])
    episodes.append(TestShow.episode(1, 3, day(1).description))
    try await show.list(episodes)
    #expect(try await told() == [])
    try await show.set(.dropped)
    #expect(try await told(afterDays: 2) == [])
    try await show.set(.watching)
    #expect(try await told() == [])
  }

  @Test func aFilmIsToldInCinemasAndAgainAtHome() async throws {
    var detail = Detail(film)
    detail.cinemaDate = day(1)
    detail.digitalDate = day(40)
    try await store.save(film, detail: detail)
    #expect(try await told() == [])
    #expect(try await told(afterDays: 1) == ["Heat: Now in cinemas"])
    #expect(try await told(afterDays: 40) == ["Heat: Now out to watch at home"])
    try await store.toggleWatched(film)
    #expect(try await row() == [])
  }

  @Test func onlyAnArrivalOnTheUsersServicesIsNews() async throws {
    try await stream(on: ["Corner Shop"])
    #expect(try await told() == [])
    try await stream(on: ["Corner Shop", "Ferryflix"])
    #expect(try await told() == [])
    #expect(try await told(services: ["Ferryflix"]) == [])
    try await stream(on: ["MUBI"])
    #expect(try await told() == ["Heat: Now on MUBI"])
  }

  @Test func anEpisodeLeavesOnceItIsWatchedThoughAnotherWaits() async throws {
    let days = [(1, 1, -9), (1, 2, 1), (1, 3, 3)]
    try await show.list(days.map { TestShow.episode($0, $1, day($2).description) })
    try await show.toggle(.next)
    #expect(try await told() == [])
    #expect(try await told(afterDays: 2) == ["Dark: S1 E2 is out"])
    library.advance(days: 2)
    #expect(try await row() == ["Dark"])
    try await show.toggle(.next)
    #expect(try await row() == [])
    #expect(try await told() == ["Dark: S1 E3 is out"])
    try await show.set(.paused)
    #expect(try await row() == [])
  }

  @Test func anotherRegionOrACorrectedMatchIsNoNews() async throws {
    try await stream(on: [])
    #expect(try await told() == [])
    var other = Detail(item("tmdb:movie:2", "Ran"))
    other.availability = Availability(region: "US")
    other.availability?.stream = ["MUBI"]
    try await store.apply(.match(film, to: Addition(other.item, other)))
    try await store.refresh(other.item.id, with: other)
    #expect(try await told() == [])

    other.availability?.stream = []
    try await store.refresh(other.item.id, with: other)
    #expect(try await told() == [])
    try await store.forgetWhereToWatch()
    other.availability?.stream = ["MUBI"]
    try await store.refresh(other.item.id, with: other)
    #expect(try await told() == [])
  }

  @Test func aRegionEditedInTheSettingsFileIsNoNewsButALaterArrivalThereIs() async throws {
    try await stream(on: [])
    #expect(try await told() == [])
    try await stream(on: ["MUBI"], in: "GB")
    #expect(try await told() == [])
    try await stream(on: [], in: "GB")
    #expect(try await told() == [])
    try await stream(on: ["MUBI"], in: "GB")
    #expect(try await told() == ["Heat: Now on MUBI"])
  }

  @Test func theFirstTellingPrintsNothingThatHadGathered() async throws {
    try await stream(on: [])
    try await store.noteNews(services: ["MUBI"])
    try await stream(on: ["MUBI"])
    #expect(try await told() == [])
    #expect(try await row() == ["Heat"])
  }

  @Test(arguments: [(9, ["Heat 2: Now released, and follows Heat, which you liked"]), (5, [])])
  func aSequelToALikedFilmIsNews(rating: Int, news: [String]) async throws {
    var detail = Detail(film)
    let sequel = item("tmdb:movie:2", "Heat 2") { $0.date = day(3) }
    detail.collection = FilmCollection(id: "1", name: "Heat", films: [film, sequel, item("tmdb:movie:3", "Heat 3")])
    try await store.save(film, detail: detail)
    try await store.rate(film, rating)
    #expect(try await told() == [])
    #expect(try await told(afterDays: 3) == news)
    try await store.toggleWatched(sequel)
    #expect(try await row() == [])
  }
}
