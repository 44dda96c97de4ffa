import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// Which episode a witness means, and what the user can do where that is not known.
struct PlacingTests {
  let library = TestLibrary()
  let show = Serial.show

  private func evenings(_ places: some Sequence<Int>) -> [Evening] {
    places.map { Evening(.episode($0), on: "2021-03-04", id: $0) }
  }

  private func names() async throws -> [String] {
    try await library.evenings().map { String($0.dropLast(" 2021-03-04".count)) }
  }

  private func places(of numbers: [(Int, Int)], among guide: EpisodeGuide) -> [Int?] {
    let clues = numbers.map { EpisodeClues(reference: EpisodeReference(season: $0, number: $1)) }
    return EpisodeIndex(guide.episodes).places(of: clues)
  }

  private func refresh(to guide: EpisodeGuide) async {
    library.advance(days: 400)
    let lookup = Serial.lookup(guide)
    _ = await library.refresher(lookup).run()
  }

  @Test func completeSeasonsAreCountedOnInRunningOrder() {
    let split = (1...6).map { (1, $0) } + [(2, 1), (2, 3)]
    #expect(places(of: split, among: Serial.guide()) == [0, 1, 2, 3, 4, 5, 6, 8])
    #expect(places(of: (1...8).map { (1, $0) }, among: Serial.guide(inSeasonsOf: 4)) == Array(0..<8))
  }

  @Test func aSeasonAfterAGapIsNotGuessed() {
    #expect(places(of: [(1, 1), (1, 3), (2, 1)], among: Serial.guide()) == [0, 2, nil])
  }

  @Test func aSeasonMayBeNamedByItsYear() {
    #expect(places(of: [(2020, 1), (2020, 9), (2021, 1)], among: Serial.guide(inSeasonsOf: 4)) == [0, 8, nil])
  }

  @Test func anEpisodesIDBeatsItsNumbers() async throws {
    try await library.hear(.trakt, of: evenings([6]), lookup: Serial.lookup(Serial.guide(inSeasonsOf: 6)))
    #expect(try await names() == ["Haze"])
  }

  @Test func tvTimesCurrentNumbersAndItsIDsAreUsed() async throws {
    let lookup = Serial.lookup()
    let found = FoundEpisode(show: show.id, episode: Serial.guide().episodes[9].reference)
    lookup.state.withLock { $0.episodes = ["910": found] }
    let file = """
      created_at,key,s_id,s_no,ep_no,season_number,episode_number,ep_id,series_name
      2021-03-04 12:00:00,watch-episode-a,55,1,7,1,2,,Slow Ferry (2020)
      2021-03-04 12:00:00,watch-episode-b,55,4,1,4,1,910,Slow Ferry (2020)
      """
    try await library.importing(file.utf8, named: "tracking-prod-records-v2.csv", lookup: lookup)
    #expect(try await library.evenings().map { $0.prefix(4) } == ["Smok", "Thaw"])
  }

  @Test func marksFollowEpisodesThatAreEnteredAgainUnderNewIDsAndNumbers() async throws {
    let watching = TestShow(in: library, show)
    try await watching.list(Serial.guide().episodes)
    try await watching.log(.upTo(1, 7), on: "2021-03-04")
    try await watching.list(Serial.guide(inSeasonsOf: 5, firstID: 500).episodes)
    #expect(try await watching.summary().watched == 7)
    #expect(try await watching.next() == "S2 E3")
  }

  @Test func whatFitsNothingIsCountedAndListedUntilItsSeasonIsShifted() async throws {
    let report = try await library.hear(.tvTime, of: evenings([7, 9]))
    #expect(report.unplaced == 2 && report.showsWithUnplaced.map(\.count) == [2])
    #expect(try await library.marks(of: show)?.doubt == .unplaced)
    #expect(
      try await library.store.answer(HistoryQuery(show)).unplacedSeasons == [UnplacedSeason(number: 2, viewings: 2)])
    let receipt = try await library.store.apply(
      .shiftSeason(show, 2, startingAt: EpisodeReference(season: 1, number: 7)))
    #expect(receipt.summary == "Season 2 of Slow Ferry now starts at S1 E7")
    #expect(try await library.marks(of: show)?.doubt == nil)
    let again = try await library.hear(.tvTime, of: evenings([7, 9, 10]))
    #expect(again.viewings == 1 && again.unplaced == 0)
    #expect(try await names() == ["Drought", "Harvest", "Smoke"])
  }

  @Test func aTitleThatIsKeptLeavesUnmatchedUntilMoreFitsNothing() async throws {
    try await library.hear(.tvTime, of: evenings([7]))
    try await library.importing("Home Video (1999)".utf8, named: "films.txt", lookup: Serial.lookup())
    let all = try await library.all()
    #expect(all.map { $0.marks.doubt != nil } == [true, true])
    #expect(try await library.store.apply(.keepAsTheyAre(all.map(\.item))).summary == "Kept 2 titles as they are")
    await refresh(to: Serial.guide())
    #expect(try await library.all().map(\.marks.doubt) == [nil, nil])
    #expect(try await names() == ["S2 E1"])
    try await library.hear(.tvTime, of: evenings([7, 8]))
    #expect(try await library.marks(of: show)?.doubt == .unplaced)
  }

  @Test func anotherOrderChangesTheNumbersAndWhatIsNextButNoViewing() async throws {
    let watching = TestShow(in: library, show)
    try await library.hear(.trakt, of: evenings([1, 2]))
    let records = try await library.store.read { try $0.entry(recognising: Serial.show)?.viewings }
    let ids = [[2, 1, 12], [3, 4]].map { $0.map { "tmdb:episode:\(100 + $0)" } }
    try await library.store.apply(.setOrder(Subject(show), EpisodeOrder(id: "d1", name: "Discs", seasons: ids)))
    let next = try #require(try await watching.summary().next)
    #expect(next.name == "Snow" && next.reference.description == "S1 E3")
    #expect(try await library.store.read { try $0.entry(recognising: Serial.show)?.viewings } == records)
    try await watching.log(.at(2, 1), on: "2021-03-04")
    try await library.store.apply(.setOrder(Subject(show), nil))
    #expect(try await names() == ["Flood", "Frost", "Thaw"])
    #expect(try await watching.next() == "S1 E4")
  }

  @Test func netflixsSpinOffIsAShowOfItsOwn() async throws {
    let spinOff = item("tmdb:tv:2", "Slow Ferry: Night Crew", 2021) { $0.overview = "A story." }
    let lookup = ScriptedLookup([show, spinOff])
    lookup.state.withLock { $0.guides = [show.name: Serial.guide(), spinOff.name: Serial.guide(firstID: 300)] }
    let file = "Title,Date\nSlow Ferry: Night Crew: Season 1: Thaw,2021-03-04\nSlow Ferry: Night Crew: Flood,2021-03-04"
    try await library.importing(file.utf8, named: "NetflixViewingHistory.csv", lookup: lookup)
    #expect(try await library.names() == [spinOff.name])
    #expect(try await names() == ["Flood", "Thaw"])
  }

  @Test(arguments: [("Slow Ferry: Temporada 2: Capítulo 3", 2, 3), ("Slow Ferry: Seri 4: Episode 1", 4, 1)])
  func netflixsWordsInOtherLanguagesGiveNumbers(title: String, season: Int, number: Int) {
    #expect(NetflixTitle(title) == .episode(show: "Slow Ferry", EpisodeReference(season: season, number: number)))
  }

  @Test(arguments: [true, false])
  func aDeadIDIsReplacedThroughAnotherOrElseListedAsUnmatched(hasOtherID: Bool) async throws {
    let imdb = ItemID(.imdb, .movie, "tt0000001")
    let old = item("tmdb:movie:900", "Cold Pier", 2001) { $0.aliases = hasOtherID ? [imdb] : [] }
    let new = item("tmdb:movie:901", "Cold Pier", 2001) { $0.aliases = [imdb] }
    try await library.store.save(old)
    try await library.store.rate(old, 7)
    library.advance(days: 400)
    _ = await library.refresher(ScriptedLookup(hasOtherID ? [new] : [])).run()
    let saved = try #require(try await library.all().only)
    #expect(saved.item.id == (hasOtherID ? new.id : old.id) && saved.marks.rating == 7)
    #expect(saved.marks.doubt == (hasOtherID ? nil : .gone))
  }

  @Test(arguments: [1, 6]) func deletingAViewingMovesNoOtherNowOrLater(place: Int) async throws {
    let watching = TestShow(in: library, show)
    try await library.hear(.tvTime, of: evenings(1...8))
    try await watching.make(.unwatch(on: nil), to: .at(1, place))
    var left = (1...8).filter { $0 != place }.map { "S1 E\($0)" }
    #expect(try await watching.marked() == left)
    try await library.hear(.tvTime, of: evenings(1...9))
    left.append("S1 E9")
    #expect(try await watching.marked() == left)
  }

  @Test func aSeasonThatComesAfterADeletionIsPlacedAsIfThereWereNone() async throws {
    let watching = TestShow(in: library, show)
    try await library.hear(.tvTime, of: evenings(1...6))
    try await watching.make(.unwatch(on: nil), to: .at(1, 6))
    try await library.hear(.tvTime, of: evenings(1...7))
    #expect(try await watching.marked() == [1, 2, 3, 4, 5, 7].map { "S1 E\($0)" })
  }

  @Test func aShiftLeavesWhatHasItsIDAndASecondLeavesNothingOfTheFirst() async throws {
    try await library.hear(.trakt, of: evenings([5]))
    try await library.hear(.tvTime, of: evenings([7, 11]))
    for start in [7, 10] {
      try await library.store.apply(.shiftSeason(show, 2, startingAt: EpisodeReference(season: 1, number: start)))
    }
    #expect(try await names() == ["Bloom", "S2 E5", "Smoke"])
  }

  @Test(arguments: [Witness.netflixActivity, .trakt], [6, 7])
  func aViewingThatStaysDeletedStillShowsHowAnotherFileCounts(first: Witness, place: Int) async throws {
    let watching = TestShow(in: library, show)
    try await library.hear(first, of: evenings([place]))
    try await watching.make(.unwatch(on: nil), to: .at(1, place))
    #expect(try await library.hear(.tvTime, of: evenings(1...8)).deleted == 1)
    #expect(try await watching.marked() == (1...8).filter { $0 != place }.map { "S1 E\($0)" })
  }

  @Test(arguments: [false, true]) func aDeletedEpisodeIsKnownUnderOtherNumbers(wholeShow: Bool) async throws {
    try await library.hear(.tvTime, of: evenings(1...8))
    try await library.store.apply(wholeShow ? .remove([show]) : .viewing(Subject(show, .at(1, 7)), .unwatch(on: nil)))
    try await library.hear(.netflixActivity, of: evenings([7]))
    #expect(try await !names().contains("Drought"))
    try await library.hear(.tvTime, of: evenings(1...9))
    #expect(try await names().contains("Harvest"))
  }

  @Test func aNewMisfitIsListedEvenIfOneThatWasKeptHasGone() async throws {
    try await library.hear(.tvTime, of: evenings([7, 9]))
    try await library.store.apply(.keepAsTheyAre([show]))
    let key = try #require(try await library.store.answer(HistoryQuery(show)).viewings.first).key
    try await library.store.apply(.deleteViewings(show, [key]))
    try await library.hear(.tvTime, of: evenings([7, 9, 11]))
    #expect(try await library.marks(of: show)?.doubt == .unplaced)
  }
}
