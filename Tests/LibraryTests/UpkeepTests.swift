import Platform
import Testing

@testable import Catalog
@testable import Library

@Suite(.timeLimit(.minutes(2)))
struct UpkeepTests {
  let shelf = Shelf()
  let heat = Shelf.item("tmdb:movie:1", "Heat", 1995) {
    ($0.picture, $0.largePicture) = (Shelf.poster("small"), Shelf.poster("large"))
  }

  func run(_ lookup: ScriptedLookup, afterDays days: Double = 0) async -> [String] {
    shelf.advance(days: days)
    await shelf.upkeep(lookup).run()
    return lookup.takeRequests()
  }

  @Test func completesAnItemAndRefreshesEachPartAtItsAge() async throws {
    let lookup = ScriptedLookup([heat])
    try await shelf.downloads.save(Shelf.item("tmdb:movie:1", "Heat"))
    await shelf.upkeep(lookup).complete(heat.id)
    #expect(lookup.takeRequests() == ["detail Heat", "picture", "picture"])
    #expect(try await shelf.downloads.detail(of: heat)?.tagline == "About Heat")
    #expect(try await shelf.downloads.picture(Shelf.poster("large")) == Bytes(Shelf.poster("large").template.utf8))
    #expect(await run(lookup, afterDays: 6) == [])
    #expect(await run(lookup, afterDays: 2) == ["detail Heat"])
    #expect(await run(lookup, afterDays: 150) == ["detail Heat", "picture", "picture"])
  }

  @Test func aVideoIsRefreshedWithinThirtyDays() async throws {
    let video = Shelf.item("youtube:video:a", "Talk")
    try await shelf.downloads.save(video, detail: Detail(video))
    #expect(await run(ScriptedLookup([video])) == [])
    #expect(await run(ScriptedLookup([video]), afterDays: 29) == ["detail Talk"])
  }

  @Test(arguments: [CatalogError.Reason.unreachable, .keyRejected])
  func stopsWhenAServiceCannotBeUsedAndFillsInLater(reason: CatalogError.Reason) async throws {
    let items = [Shelf.item("tmdb:movie:2", "Alien"), heat]
    let lookup = ScriptedLookup(items)
    for item in items { try await shelf.downloads.save(item) }
    lookup.state.withLock { $0.failure = reason }
    #expect(await run(lookup) == ["detail Alien"])
    lookup.state.withLock { $0.failure = nil }
    #expect(await run(lookup) == ["detail Heat", "picture", "picture", "detail Alien"])
  }

  @Test func aFailureIsTriedAgainEverMoreRarely() async throws {
    let lookup = ScriptedLookup([heat])
    lookup.state.withLock { $0.pictureFailure = .notFound }
    try await shelf.downloads.save(heat)
    #expect(await run(lookup).count == 3)
    #expect(await run(lookup) == [])
    #expect(await run(lookup, afterDays: 0.1) == ["picture", "picture"])
    #expect(await run(lookup, afterDays: 0.1) == [])
  }

  @Test func aStarterTitleIsMatchedOnceALiveSourceIsInUse() async throws {
    let starter = Shelf.item("starter:movie:heat", "Heat", 1994)
    let lookup = ScriptedLookup([heat])
    lookup.state.withLock { $0.isLive = false }
    try await shelf.downloads.setRating(8, for: starter)
    _ = await run(lookup)
    #expect(try await shelf.downloads.detail(of: starter) == Detail(starter))
    lookup.state.withLock { $0.isLive = true }
    _ = await run(lookup)
    #expect(try await shelf.all().map { [$0.item.year, $0.marks.rating] } == [[1995, 8]])
    #expect(try await shelf.downloads.detail(of: starter)?.tagline == "About Heat")
  }

  @Test(arguments: [("tvmaze:tv", 0.5), ("itunes:song", 3), ("pexels:photo", 18)])
  func keepsToEachServicesRate(prefix: String, secondsEach: Double) async throws {
    let items = (1...4).map { Shelf.item("\(prefix):\($0)", "Item \($0)") }
    let lookup = ScriptedLookup(items)
    for item in items { try await shelf.downloads.save(item) }
    #expect(await run(lookup).count == 4)
    #expect(lookup.state.withLock { $0.waited } >= .seconds(4 * secondsEach))
  }

  @Test func leavesTheWorkToAProcessThatIsAtIt() async throws {
    try await shelf.downloads.save(heat)
    let lock = try FileLock(shelf.path + ".upkeep")
    #expect(await run(ScriptedLookup([heat])) == [])
    lock.release()
    #expect(await run(ScriptedLookup([heat])).count == 3)
  }
}
