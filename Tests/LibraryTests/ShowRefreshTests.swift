import Platform
import Testing

@testable import Catalog
@testable import Library

/// How a saved show gets its episodes and keeps them.
struct ShowRefreshTests {
  let show = TestShow()
  let lookup = ScriptedLookup([TestShow().title])
  let firstSeason = Array(TestShow.usualEpisodes.prefix(4))
  var library: TestLibrary { show.library }

  func serve(_ episodes: [Episode], hasEnded: Bool = false, stamp: String? = nil) {
    let guide = EpisodeGuide(source: .tmdb, episodes: episodes, hasEnded: hasEnded, stamp: stamp)
    lookup.state.withLock { $0.guides["Dark"] = guide }
  }

  @discardableResult
  func refresh(afterDays days: Double = 0) async -> [String] {
    library.advance(days: days)
    _ = await library.refresher(lookup).run()
    return lookup.takeRequests()
  }

  @Test func aNewSeasonBringsAFinishedShowBack() async throws {
    serve(firstSeason, hasEnded: true, stamp: "one season")
    try await show.store.save(show.title)
    #expect(await refresh() == ["detail Dark", "episodes Dark"])
    try await show.toggle(.season(1))
    #expect(await refresh(afterDays: 8) == ["detail Dark"])
    #expect(try await show.names(in: .state(.finished)) == ["Dark"])
    #expect(try await library.names(Filter(progress: .watched)) == ["Dark"])

    serve(TestShow.usualEpisodes, stamp: "two seasons")
    #expect(await refresh(afterDays: 8) == ["detail Dark", "episodes Dark"])
    #expect(try await show.names(in: .upNext) == ["Dark"])
    #expect(try await library.names(Filter(progress: .watched)) == [])
    #expect(try await library.names(Filter()) == [])
  }

  @Test func anEpisodeThatAirsTakesItsShowOutOfWatchedWithNoRequest() async throws {
    let airDay = library.today.adding(days: 2)
    serve(firstSeason + [TestShow.episode(2, 1, airDay.description)])
    _ = try await show.store.apply(.viewing(Subject(show.title, .season(1)), .toggle), fetchingWith: lookup)
    await refresh()
    #expect(await library.refresher(lookup).run() == .finished(nextDue: airDay.localStart))
    library.advance(days: 2)
    #expect(try await show.next() == "S2 E1")
    #expect(await refresh() == [])
    #expect(try await library.names(Filter(progress: .watched)) == [])
  }

  @Test func episodesOutlastAnOutageAndAnEmptyAnswer() async throws {
    var episodes = TestShow.usualEpisodes
    episodes[1].overview = "A boy goes missing."
    episodes[1].still = poster("still")
    serve(episodes)
    try await show.store.save(show.title)
    await refresh()
    lookup.state.withLock { $0.failure = .unreachable }
    await refresh(afterDays: 140)
    let change = Change.viewing(Subject(show.title, .next), .toggle)
    #expect(try await library.reopened().apply(change, fetchingWith: lookup).summary == "Marked Dark S1 E1 watched")

    lookup.state.withLock { $0.failure = nil }
    serve([])
    #expect(await refresh(afterDays: 1) == ["detail Dark", "episodes Dark"])
    #expect(try await show.history().progress?.episodes == episodes)
  }

  @Test func marksOutlastEpisodesThatCouldNotBeKept() async throws {
    serve(TestShow.usualEpisodes)
    try await show.store.save(show.title)
    await refresh()
    try await show.store.apply(.viewing(Subject(show.title, .next), .toggle))
    lookup.state.withLock { $0.failure = .unreachable }
    await refresh(afterDays: 160)
    #expect(try await show.history().progress?.guide == nil)
    #expect(try await show.store.answer(AwaitedEpisodesQuery()))
    lookup.state.withLock { $0.failure = nil }
    await refresh(afterDays: 1)
    #expect(try await show.history().progress?.summary.next?.reference.description == "S1 E2")
    #expect(try await !show.store.answer(AwaitedEpisodesQuery()))
  }

  @Test func withNoEpisodesToBeHadOnlyOneThatIsNamedCanBeMarked() async throws {
    lookup.state.withLock { $0.failure = .unreachable }
    var receipts: [Receipt] = []
    for part in [Subject.Part.next, .at(1, 2)] {
      receipts.append(try await show.store.apply(.viewing(Subject(show.title, part), .toggle), fetchingWith: lookup))
    }
    #expect(receipts.map(\.didChange) == [false, true])
    #expect(receipts[0].summary.hasPrefix("The episodes of Dark are not known yet."))
    lookup.state.withLock { $0.failure = nil }
    serve(TestShow.usualEpisodes)
    await refresh()
    #expect(try await show.next() == "S1 E3")
  }

  @Test(arguments: [("listing", true), ("episodes", false), ("guides", false)])
  func aShowWithNoEpisodesIsToldFromOneWhoseEpisodesWereLost(table: String, isKept: Bool) async throws {
    try await show.list([])
    try library.execute("DROP TABLE \(table)")
    #expect(try await library.reopened().answer(HistoryQuery(show.title)).keepsEpisodes == isKept)
  }
}
