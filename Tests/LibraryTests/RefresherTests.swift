import Platform
import Testing

@testable import Catalog
@testable import Library

@Suite(.timeLimit(.minutes(2)))
struct RefresherTests {
  let library = TestLibrary()
  let heat = item("tmdb:movie:1", "Heat", 1995) { ($0.picture, $0.largePicture) = (poster("small"), poster("large")) }
  let alien = item("tmdb:movie:2", "Alien") { $0.picture = poster("alien") }
  var store: LibraryStore { library.store }

  func run(_ lookup: ScriptedLookup, afterDays days: Double = 0) async -> [String] {
    library.advance(days: days)
    _ = await library.refresher(lookup).run()
    return lookup.takeRequests()
  }

  func kept(_ name: String) async throws -> String? {
    try await store.answer(PictureQuery(picture: poster(name))).map { String(decoding: $0, as: UTF8.self) }
  }

  func toFillIn() async throws -> Int { try await store.answer(StatusQuery()).toFillIn }

  @Test func completesAnItemAndRefreshesEachPartAtItsAge() async throws {
    let lookup = ScriptedLookup([heat])
    try await store.save(item("tmdb:movie:1", "Heat"))
    #expect(try await toFillIn() == 1)
    await library.refresher(lookup).complete(heat.id)
    #expect(lookup.takeRequests() == ["detail Heat", "picture", "picture"])
    #expect(try await toFillIn() == 0)
    #expect(try await store.answer(DetailQuery(heat))?.tagline == "About Heat")
    #expect(await library.refresher(lookup).run() == .finished(nextDue: library.now + 7 * 86_400 + 1))
    #expect(await run(lookup, afterDays: 6) == [])
    #expect(await run(lookup, afterDays: 2) == ["detail Heat"])
    #expect(await run(lookup, afterDays: 150) == ["detail Heat", "picture", "picture"])
  }

  @Test func aWatchedTitleKeepsOnlyASmallPoster() async throws {
    let lookup = ScriptedLookup([heat])
    try await store.save(heat)
    for expected in [["342/small", "342/large"], ["185/small", nil], ["342/small", "342/large"]] {
      _ = await run(lookup)
      #expect(
        try await [kept("small"), kept("large")] == expected.map { $0.map { "https://pictures.example/\($0).jpg" } })
      #expect(
        try await (store.answer(PictureQuery(picture: poster("small"), width: 300)) == nil) == (expected[1] == nil))
      try await store.toggleWatched(heat)
    }
  }

  @Test(arguments: [CatalogError.Reason.unreachable, .keyRejected])
  func whatTMDBSaidGoesWithinSixMonthsOfFailuresAndComesBack(reason: CatalogError.Reason) async throws {
    let lookup = ScriptedLookup([heat])
    try await store.save(heat)
    try await store.rate(heat, 8)
    _ = await run(lookup)
    lookup.state.withLock { $0.failure = reason }
    _ = await run(lookup, afterDays: 140)
    #expect(try await store.answer(DetailQuery(heat)) != nil)
    _ = await run(lookup, afterDays: 30)
    #expect(try await store.answer(DetailQuery(heat)) == nil)
    #expect(try await store.saved(heat.id)?.item.picture == nil)
    #expect(try await kept("small") == nil)
    #expect(try await library.names() == ["Heat"])
    #expect(try await library.ratings() == [8])
    lookup.state.withLock { $0.failure = nil }
    _ = await run(lookup, afterDays: 31)
    #expect(try await store.answer(DetailQuery(heat))?.tagline == "About Heat")
  }

  @Test func aVideoIsRefreshedWithinThirtyDays() async throws {
    let video = item("youtube:video:a", "Talk")
    try await store.save(video, detail: Detail(video))
    #expect(await run(ScriptedLookup([video])) == [])
    #expect(await run(ScriptedLookup([video]), afterDays: 29) == ["detail Talk"])
  }

  @Test(arguments: [CatalogError.Reason.unreachable, .keyRejected, .unreadable])
  func stopsAskingAServiceThatCannotBeUsedAndFillsInLater(reason: CatalogError.Reason) async throws {
    let items = [item("tmdb:movie:2", "Alien"), item("tmdb:movie:1", "Heat"), item("itunes:song:1", "Song")]
    let lookup = ScriptedLookup(items)
    for item in items { try await store.save(item) }
    lookup.state.withLock { $0.failure = reason }
    let outcome = await library.refresher(lookup).run()
    #expect(outcome == .interrupted)
    #expect(lookup.takeRequests() == ["detail Alien", "detail Song"])
    lookup.state.withLock { $0.failure = nil }
    #expect(await run(lookup) == ["detail Heat", "detail Alien", "detail Song"])
  }

  @Test(arguments: [CatalogError.Reason.status(503), .status(403), .unreadable])
  func aPictureServersOutageHoldsUpOnlyItsPictures(reason: CatalogError.Reason) async throws {
    let ran = item("tmdb:movie:3", "Ran") { $0.picture = poster("ran", host: "other.example") }
    let lookup = ScriptedLookup([heat, alien, ran])
    for item in [heat, alien, ran] { try await store.save(item) }
    lookup.state.withLock { $0.pictureFailures = ["pictures.example": reason] }
    #expect(await library.refresher(lookup).run() == .interrupted)
    #expect(lookup.takeRequests() == ["detail Heat", "picture", "detail Alien", "detail Ran", "picture"])
    #expect(try await toFillIn() == 2)
    #expect(await run(lookup) == ["picture"])
    lookup.state.withLock { $0.pictureFailures = [:] }
    #expect(await run(lookup) == ["picture", "picture", "picture"])
    #expect(try await toFillIn() == 0)
  }

  @Test func onePictureThatAlwaysFailsDoesNotHoldUpItsServersOthers() async throws {
    let lookup = ScriptedLookup([heat, alien])
    for item in [heat, alien] { try await store.save(item) }
    lookup.state.withLock { $0.pictureFailures = ["small": .status(500)] }
    for _ in 0..<2 { _ = await run(lookup, afterDays: 0.001) }
    #expect(try await kept("alien") != nil)
  }

  @Test func aPictureThatDoesNotDecodeIsNotKeptAndOneThatWasIsReplaced() async throws {
    let lookup = ScriptedLookup([alien])
    try await store.save(alien)
    lookup.state.withLock { $0.sendsBrokenPictures = true }
    _ = await run(lookup)
    #expect(try await kept("alien") == nil)
    lookup.state.withLock { $0.sendsBrokenPictures = false }
    _ = await run(lookup, afterDays: 1)
    let whole = try #require(try await kept("alien"))
    try library.execute("UPDATE pictures SET bytes = x'FFD8'")
    _ = await run(lookup, afterDays: 8)
    #expect(try await kept("alien") == whole)
  }

  @Test func aPictureThatIsAlwaysBrokenIsLeftAloneAfterAFewTries() async throws {
    let lookup = ScriptedLookup([alien])
    lookup.state.withLock { $0.sendsBrokenPictures = true }
    try await store.save(alien)
    for _ in 0..<8 { #expect(await library.refresher(lookup).run() == .interrupted) }
    _ = await run(lookup)
    #expect(await library.refresher(lookup).run() == .finished(nextDue: library.now + 6 * 3600))
    #expect(try await toFillIn() == 0)
  }

  @Test func aFailureIsTriedAgainEverMoreRarely() async throws {
    let lookup = ScriptedLookup([heat])
    lookup.state.withLock { $0.pictureFailures = ["https": .notFound] }
    try await store.save(heat)
    #expect(await run(lookup).count == 3)
    #expect(try await toFillIn() == 0)
    #expect(await run(lookup) == [])
    #expect(await run(lookup, afterDays: 0.1) == ["picture", "picture"])
    #expect(await run(lookup, afterDays: 0.1) == [])
  }

  @Test func aStarterTitleIsMatchedOnceALiveSourceIsInUse() async throws {
    let starter = item("starter:movie:heat", "Heat", 1994)
    let lookup = ScriptedLookup([heat])
    lookup.state.withLock { $0.isLive = false }
    try await store.rate(starter, 8)
    _ = await run(lookup)
    #expect(try await store.answer(DetailQuery(starter)) == Detail(starter))
    #expect(try await toFillIn() == 0)
    lookup.state.withLock { $0.isLive = true }
    _ = await run(lookup)
    #expect(try await library.all().map { [$0.item.year, $0.marks.rating] } == [[1995, 8]])
    #expect(try await store.answer(DetailQuery(starter))?.tagline == "About Heat")
  }

  @Test func whatNoEntryUsesLeavesTheCacheAfterAWeek() async throws {
    let lookup = ScriptedLookup([heat, alien])
    for item in [heat, alien] { try await store.save(item) }
    _ = await run(lookup)
    try await store.apply(.remove([alien]))
    _ = await run(lookup, afterDays: 8)
    #expect(try await kept("alien") != nil)
    _ = await run(lookup, afterDays: 8)
    #expect(try await [kept("alien"), kept("small")].map { $0 != nil } == [false, true])
  }

  @Test(arguments: [("tvmaze:tv", 8, 0.6), ("itunes:song", 4, 3)])
  func usesHalfOfEachServicesRate(prefix: String, requests: Int, secondsEach: Double) async throws {
    let items = (1...4).map { item("\(prefix):\($0)", "Item \($0)") }
    let lookup = ScriptedLookup(items)
    for item in items { try await store.save(item) }
    #expect(await run(lookup).count == requests)
    #expect(abs(lookup.state.withLock { $0.waited } / .seconds(1) - 2 * Double(requests) * secondsEach) < 0.001)
  }

  private func quickLookup(films count: Int) async throws -> (lookup: ScriptedLookup, films: [Item]) {
    let films = (1...count).map { item("tmdb:movie:\($0)", "Film \($0)") }
    let lookup = ScriptedLookup(films)
    lookup.state.withLock { $0.spacing = .milliseconds(30) }
    for film in films { try await store.save(film) }
    return (lookup, films)
  }

  @Test func aQuickServiceIsAskedOnceForEachTitleAtItsPace() async throws {
    let (lookup, films) = try await quickLookup(films: 50)
    #expect(await run(lookup).sorted() == films.map { "detail \($0.name)" }.sorted())
    #expect(try await toFillIn() == 0)
    // The first title takes a second turn, for its pictures.
    #expect(lookup.state.withLock { $0.waited } == .milliseconds(30) * 50)
  }

  @Test func aSourceWithNoRateIsNeverWaitedFor() async throws {
    let (lookup, films) = try await quickLookup(films: 5)
    lookup.state.withLock { $0.spacing = .zero }
    #expect(await run(lookup).count == films.count)
    #expect(lookup.state.withLock { $0.waited } == .zero)
  }

  @Test func anOutageOfAQuickServiceCostsOneRequest() async throws {
    let (lookup, _) = try await quickLookup(films: 20)
    lookup.state.withLock { $0.failure = .unreachable }
    #expect(await library.refresher(lookup).run() == .interrupted)
    #expect(lookup.takeRequests().count == 1)
  }

  @Test func whatIsOnScreenComesFirstAndThenTheShowsInProgress() async throws {
    let films = (1...3).map { item("tmdb:movie:\($0)", "Film \($0)") }
    let shows = (1...2).map { item("tmdb:tv:\($0)", "Show \($0)") }
    for title in films + shows { try await store.save(title) }
    let pilot = Subject(shows[1], .episode(EpisodeReference(season: 1, number: 1)), episodes: .unavailable("Offline."))
    try await store.apply(.viewing(pilot, .log(ViewingDetails(day: library.today))))
    let lookup = ScriptedLookup(films + shows)
    let refresher = library.refresher(lookup)
    refresher.putFirst([films[2].id])
    _ = await refresher.run()
    let asked = lookup.takeRequests().filter { $0.hasPrefix("detail") }
    #expect(asked == ["Film 3", "Show 2", "Film 1", "Film 2", "Show 1"].map { "detail " + $0 })
  }

  @Test func leavesTheWorkToAProcessThatIsAtIt() async throws {
    try await store.save(heat)
    let lookup = ScriptedLookup([heat])
    let lock = try FileLock(library.path + ".upkeep")
    #expect(await library.refresher(lookup).run() == .interrupted && lookup.takeRequests() == [])
    lock.release()
    #expect(await run(lookup).count == 3)
  }

  @Test func aTitleThatIsNotFoundIsAskedForOnceAndAgainAfterAnHour() async throws {
    let lookup = ScriptedLookup([])
    try await store.save(item("tmdb:movie:1", "Heat"))
    lookup.state.withLock { $0.failure = .notFound }
    #expect(await library.refresher(lookup).run() == .finished(nextDue: library.now + 3600))
    #expect(lookup.takeRequests() == ["detail Heat"])
  }
}
