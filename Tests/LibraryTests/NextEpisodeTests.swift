import Platform
import TestSupport
import Testing

@testable import Catalog
@testable import Library

/// The rules for which episode is next.
struct NextEpisodeTests {
  let show = TestShow()
  var library: TestLibrary { show.library }

  @Test func rule1NextFollowsTheFurthestWatchedByNumberAndNotByAirDate() async throws {
    try await show.list([
      TestShow.episode(1, 1, "2020-06-09"), TestShow.episode(1, 2, "2020-06-08"), TestShow.episode(1, 3, "2020-06-07"),
      TestShow.episode(2, 1, "2020-06-01"),
    ])
    #expect(try await show.next() == "S1 E1")
    try await show.log(.at(1, 2), on: "yesterday")
    #expect(try await show.next() == "S1 E3")
    try await show.log(.at(1, 1))
    #expect(try await show.toggle(.next) == "Marked Dark S1 E3 watched")
    #expect(try await show.next() == "S2 E1")
  }

  @Test func rule1HoldsAcrossTwentyFiveSeasonsFromTMDB() async throws {
    let services = FakeServices()
    var setup = CatalogClient.Setup()
    setup.keys = services.keys
    setup.transport = services
    let long = TestShow(in: library, Item(id: Invented.longShow, name: "Long", year: 1991))
    let change = Change.viewing(Subject(long.title, .upToSeason(19)), .toggle)
    let receipt = try await library.store.apply(change, fetchingWith: CatalogClient(setup))
    #expect(receipt.summary == "Marked 38 episodes of Long up to the end of season 19 watched")
    #expect(services.calls(to: "season").count == 2)
    #expect(try await long.next() == "S20 E1")
    try await long.toggle(.upTo(25, 1))
    let summary = try await long.summary()
    #expect([summary.watched, summary.aired, summary.left] == [49, 50, 1] && summary.next?.season == 25)
  }

  @Test func rule2GapsAreCountedButNeverNext() async throws {
    try await show.list(Array(TestShow.usualEpisodes.dropLast()), hasEnded: true)
    try await show.toggle(.at(1, 3))
    #expect(try await show.marked() == ["S1 E3"])
    #expect(try await show.next() == "S2 E1")
    try await show.toggle(.season(2))
    let summary = try await show.summary()
    #expect(summary.left == 2 && summary.next == nil && summary.state == .caughtUp)
    #expect(try await show.names(in: .upNext) == [])
    #expect(try await library.marks(of: show.title)?.isWatched == false)
  }

  @Test(arguments: [(0, 1), (1, nil)] as [(Int, Int?)])
  func rule3SpecialsCanBeMarkedButAreNeverNextOrCounted(season: Int, number: Int?) async throws {
    let special = TestShow.episode(season, number, "2020-07-01", id: "special")
    let regular = [TestShow.episode(1, 1, "2020-06-01"), TestShow.episode(2, 1, "2021-06-01")]
    try await show.list(number == nil ? [regular[0], special, regular[1]] : [special] + regular)
    try await show.toggle(.episode(special.reference))
    #expect(try await show.marked() == [special.reference.description])
    let summary = try await show.summary()
    #expect([summary.watched, summary.aired] == [0, 2] && summary.state == .notStarted)
    try await show.toggle(.season(0))
    try await show.toggle(.next)
    #expect(try await show.next() == "S2 E1")
    try await show.toggle(.upToSeason(2))
    #expect(try await show.marked() == ["S1 E1", "S2 E1"])
  }

  @Test func rule4NumbersNeedNotStartAtOneAndASeasonCanBeAYear() async throws {
    try await show.list([
      TestShow.episode(1, 61, "2020-06-01"), TestShow.episode(2, 62, "2020-06-02"),
      TestShow.episode(2021, 0, "2021-01-01"),
    ])
    var order: [String?] = []
    for _ in 0..<4 {
      order.append(try await show.next())
      try await show.toggle(.next)
    }
    #expect(order == ["S1 E61", "S2 E62", "S2021 E0", nil])
    #expect(try await show.toggle(.at(2, 1)) == "TMDB lists no S2 E1 of Dark. Season 2 goes from E62 to E62.")
  }

  @Test func rule5WhatIsUnairedOrUndatedIsSkippedInBulkButCanBeMarkedByHand() async throws {
    try await show.list([
      TestShow.episode(1, 1, "2020-06-01"), TestShow.episode(1, 2, nil), TestShow.episode(1, 3, "2099-03-04"),
    ])
    for part in [Subject.Part.season(1), .upTo(1, 3), .whole] {
      try await show.log(part)
      #expect(try await show.marked() == ["S1 E1"])
      try await show.store.apply(.undo)
    }
    try await show.toggle(.next)
    #expect(try await show.toggle(.next) == "You are caught up with Dark: S1 E3 airs on 2099-03-04.")
    for number in 2...3 { try await show.toggle(.at(1, number)) }
    let summary = try await show.summary()
    #expect([summary.watched, summary.aired, summary.total] == [3, 1, 3])
  }

  @Test func rule6ADayAloneCountsFromItsStartAndARealMomentFromThatMoment() async throws {
    var timed = TestShow.episode(1, 2, library.today.description)
    timed.airs = library.now + 60
    try await show.list([TestShow.episode(1, 1, library.today.description), timed])
    #expect(try await show.summary().next?.airs == nil)
    try await show.toggle(.season(1))
    #expect(try await show.marked() == ["S1 E1"])
    #expect(try await show.names(in: .upNext) == [])
    library.clock.withLock { $0 += 60 }
    #expect(try await show.names(in: .upNext) == ["Dark"])
    #expect(try await show.next() == "S1 E2")
  }

  @Test func rule7AViewingIsFoundByIDThenByNumberAndKeptIfItNoLongerFits() async throws {
    try await show.list((1...3).map { (number: Int) in TestShow.episode(1, number, "2020-06-01", id: "old\(number)") })
    try await show.log(.season(1), on: "2021-01-01")
    try await show.list([
      TestShow.episode(1, 1, "2020-06-01", id: "pilot"), TestShow.episode(1, 2, "2020-06-01", id: "new2"),
      TestShow.episode(2, 1, "2020-06-01", id: "old1"), TestShow.episode(2, 2, "2020-06-01"),
    ])
    #expect(try await show.marked() == ["S1 E2", "S2 E1"])
    #expect(try await show.next() == "S2 E2")
    #expect(try await show.history().progress?.misfits == 1)
    #expect(try await show.viewings() == ["S2 E1 2021-01-01", "S1 E2 2021-01-01", "S1 E3 2021-01-01"])
  }

  @Test func rule8AShowIsPinnedToOneNumberingAndAChangeOfSourceIsReported() async throws {
    let oneLongSeason = (1...5).map { (number: Int) in TestShow.episode(1, number, "2020-06-01", id: "other\(number)") }
    try await show.list()
    try await show.toggle(.upTo(2, 1))
    library.advance(days: 7)
    try await show.list(oneLongSeason, from: .tvmaze)
    #expect(try await show.history().numbering == .tmdb)
    #expect(try await show.next() == "S2 E2")

    library.advance(days: 30)
    try await show.list(oneLongSeason, from: .tvmaze)
    let progress = try #require(try await show.history().progress)
    #expect(progress.misfits == 1 && progress.summary.watched == 3)
    try await show.list()
    #expect(try await show.next() == "S2 E2")
  }

  @Test func rule9OnlyViewingsAfterTheStartOfARewatchCount() async throws {
    try await show.list()
    try await show.log(.season(1), on: "unknown")
    try await show.log(.season(2))
    try await show.set(.rewatching)
    #expect(try await show.marked() == [])
    #expect(try await show.names(in: .upNext) == ["Dark"])
    try await show.toggle(.next)
    try await show.log(.next, on: "unknown")
    #expect(try await show.log(.next, on: "yesterday").hasSuffix("which is before the rewatch began"))
    #expect(try await show.marked() == ["S1 E1", "S1 E2"])
    #expect(try await show.set(.watching) == "Ended the rewatch of Dark")
    #expect(try await show.summary().watched == 5)
    #expect(try await show.viewings().count == 8)
  }

  @Test func rule10OnlyPausedAndDroppedAreStored() async throws {
    func expect(_ state: ShowState, stored: String?) async throws {
      #expect(try await show.summary().state == state)
      #expect(try await show.names(in: .state(state)) == ["Dark"])
      #expect(try await show.names(in: .upNext).isEmpty == (state != .watching))
      #expect(try Database(path: library.path).all("SELECT status FROM titles") { $0.text(0).nonEmpty } == [stored])
    }
    let first = Array(TestShow.usualEpisodes.prefix(4))
    try await show.list(first)
    try await expect(.notStarted, stored: nil)
    try await show.toggle(.next)
    try await expect(.watching, stored: nil)
    try await show.toggle(.season(1))
    try await expect(.caughtUp, stored: nil)
    try await show.list(first, hasEnded: true)
    try await expect(.finished, stored: nil)
    try await show.list()
    try await expect(.watching, stored: nil)
    try await show.set(.paused)
    try await expect(.paused, stored: "paused")
    try await show.set(.dropped)
    try await expect(.dropped, stored: "dropped")
  }
}
