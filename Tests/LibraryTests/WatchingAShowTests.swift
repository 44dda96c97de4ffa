import Platform
import Testing

@testable import Catalog
@testable import Library

/// Marking a show itself as watched, as against one of its episodes.
struct WatchingAShowTests {
  private let heat = item("tmdb:movie:1", "Heat", 1995)
  private let show = TestShow()

  private var store: LibraryStore { show.store }

  private func lookup(listing shows: TestShow...) -> ScriptedLookup {
    let lookup = ScriptedLookup(shows.map(\.title))
    let guide = EpisodeGuide(source: .tmdb, episodes: TestShow.usualEpisodes, hasEnded: false)
    for show in shows { lookup.state.withLock { $0.guides[show.title.name] = guide } }
    return lookup
  }

  private func startWithoutEpisodes(_ show: TestShow) async throws {
    let first = Subject(show.title, .at(1, 1), episodes: .unavailable("Offline."))
    try await store.apply(.viewing(first, .toggle))
  }

  @Test func aStartedShowMovesOnByOneEpisode() async throws {
    try await show.list()
    try await show.toggle(.next)
    #expect(try await store.toggleWatched(show.title) == "Marked Dark S1 E2 watched")
    #expect(try await show.marked() == ["S1 E1", "S1 E2"])
  }

  @Test func withNoEpisodeWaitingNothingChanges() async throws {
    try await show.list()
    #expect(try await store.toggleWatched(show.title) == "Marked Dark watched (5 episodes)")
    let before = try await store.snapshot()
    #expect(try await store.toggleWatched(show.title) == "You are caught up with Dark: S2 E3 airs on 2099-03-04.")
    #expect(try await store.snapshot() == before)
  }

  @Test func amongSeveralEachShowIsJudgedByItself() async throws {
    let unstarted = TestShow(in: show.library, item("tmdb:tv:2", "Lost"))
    let caughtUp = TestShow(in: show.library, item("tmdb:tv:3", "Pier"))
    for one in [show, unstarted, caughtUp] { try await one.list() }
    try await show.toggle(.next)
    try await caughtUp.log(.whole)
    let receipt = try await store.apply(.toggleWatched([heat, show.title, unstarted.title, caughtUp.title]))
    #expect(receipt.summary == "Marked 2 titles (5 episodes) and 1 episode watched. No episode of Pier is waiting")
    #expect(try await show.marked() == ["S1 E1", "S1 E2"])
  }

  @Test func aShowThatIsMarkedInTwoRowsMovesOnOnce() async throws {
    try await show.list()
    try await show.toggle(.next)
    try await store.apply(.markWatched([Subject(show.title), Subject(show.title, .next)]))
    #expect(try await show.marked() == ["S1 E1", "S1 E2"])
  }

  @Test func theEpisodesOfEveryShowAreFetchedIfNeedBe() async throws {
    let unsaved = TestShow(in: show.library, item("tmdb:tv:2", "Lost"))
    try await startWithoutEpisodes(show)
    let change = Change.toggleWatched([show.title, unsaved.title])
    let receipt = try await store.apply(change, fetchingWith: lookup(listing: show, unsaved))
    #expect(receipt.summary == "Marked 1 title (5 episodes) and 1 episode watched")
    #expect(try await show.marked() == ["S1 E1", "S1 E2"])
  }

  @Test func inAnOutageOnlyAnUnstartedShowCanBeMarked() async throws {
    let unsaved = TestShow(in: show.library, item("tmdb:tv:2", "Lost"))
    let lookup = lookup(listing: show, unsaved)
    lookup.state.withLock { $0.failure = .timedOut }
    try await startWithoutEpisodes(show)
    let refused = try await store.apply(.toggleWatched([show.title]), fetchingWith: lookup)
    #expect(refused.summary.hasPrefix("The episodes of Dark are not known yet."))
    #expect(try await show.viewings().count == 1)
    let marked = try await store.apply(.toggleWatched([unsaved.title]), fetchingWith: lookup)
    #expect(marked.summary == "Marked Lost watched (the number of episodes is not known yet)")
  }

  @Test func loggingAWholeShowCountsTheEpisodesThatWereNotMarked() async throws {
    try await show.list()
    try await show.toggle(.next)
    #expect(try await show.log(.whole, on: "2020-12-31") == "Logged Dark as seen up to 2020-12-31 (2 episodes)")
  }
}
