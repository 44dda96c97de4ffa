import Catalog
import Library
import Media
import Platform
import TestSupport
import Testing

/// What a media server brings to the diary and the shelf.
struct ServerDiaryTests {
  static let kinds = ServerAccount.Kind.allCases

  @Test(arguments: kinds) func theFirstLookBringsWhatWasReallyWatchedAsOneChange(kind: ServerAccount.Kind) async throws
  {
    let den = try TestDen(kind)
    let films = (0..<6).map(den.server.addFilm)
    den.server.change(films[0]) { $0.hasIDs = false }
    den.server.play(films[0], began: den.evening(5))
    den.server.mark(films[1], at: den.evening(4))
    den.server.mark(films[2], at: nil)
    den.server.play(films[3], began: den.evening(3), for: 5)
    den.server.play(films[4], began: den.evening(2), for: 70)
    den.server.play(den.server.addEpisodes(1), began: den.evening(1))
    den.server.addEpisodes(2, 3)
    #expect(try await den.look().loggings.map(\.report.viewings) == [4])
    #expect(
      try await den.shelf.diary() == [
        "2026-03-09 Amber Street S1 E1", "2026-03-06 Brisk Harbour", "2026-03-05 Amber Harbour", "Copper Harbour",
      ])
    #expect(try await den.shelf.library.answer(ChangesQuery()).map(\.author) == [.connection])
    #expect(try await den.shelf.names(.owned).count == 7)
    #expect(try await den.film(3)?.resume == nil)
    #expect(try await den.film(4)?.resume?.position == 70)
    #expect(try await den.shelf.owned(TestShelf.show(0))?.next?.label == "S1 E2–3")
  }

  @Test(arguments: kinds) func aLookThatFindsNothingIsThreeRequestsAndWritesNothing(kind: ServerAccount.Kind)
    async throws
  {
    let den = try TestDen(kind)
    for number in 0..<40 { den.server.play(den.server.addFilm(number), began: den.evening(Double(number))) }
    den.server.play(den.server.addEpisodes(1), began: den.evening(1), for: 70)
    try await den.look()
    let before = den.calls.count
    let report = try await den.look()
    #expect(den.calls.count - before == 3)
    #expect(report.loggings.isEmpty)
    #expect(report.tally == ScanTally())
    #expect(den.calls.allSatisfy { $0.body == nil })
  }

  @Test(arguments: kinds) func newsIsFoundWithoutListingEverything(kind: ServerAccount.Kind) async throws {
    let den = try TestDen(kind)
    let old = (0..<40).map(den.server.addFilm)
    try await den.look()
    let before = den.calls.count
    den.server.play(old[0], began: den.evening(0))
    den.server.addEpisodes(1, 2)
    den.server.addFilm(41)
    #expect(try await den.diaryAfterLooking() == ["2026-03-10 Amber Harbour"])
    #expect(try await den.shelf.names(.owned).count == 42)
    #expect(try await den.shelf.owned(TestShelf.show(0))?.next?.label == "S1 E1–2")
    #expect(!den.calls[before...].contains { $0.path.hasSuffix("/Public") || $0.path.hasSuffix("/sections") })
  }

  @Test(arguments: kinds) func aRewatchIsOneMoreAndAnAbandonedOneIsNone(kind: ServerAccount.Kind) async throws {
    let den = try TestDen(kind)
    let film = den.server.addFilm(0)
    for (daysAgo, seconds) in [(9, nil), (8, 5), (7, 70), (6, nil), (5.99, nil), (5.5, nil)] as [(Double, Int?)] {
      den.server.play(film, began: den.evening(daysAgo), for: seconds)
      try await den.look()
    }
    let days = ["05", "04", "01"].map { "2026-03-\($0) Amber Harbour" }
    #expect(try await den.diaryAfterLooking(.whole) == days)
    #expect(try await den.film(0)?.resume == nil)
  }

  @Test func jellyfin12IsAskedAboutARewatchThatWasNotSeenUnderWay() async throws {
    let den = try TestDen(.jellyfin)
    den.server.state.withLock { $0.majorVersion = 12 }
    let films = (0..<2).map(den.server.addFilm)
    for film in films { den.server.play(film, began: den.evening(9)) }
    try await den.look()
    den.server.play(films[0], began: den.now, for: 5)
    den.server.play(films[1], began: den.now, for: 70)
    #expect(try await den.diaryAfterLooking().count == 2)
    #expect(try await den.shelf.library.waitingPlays().isEmpty)
    den.shelf.clock.advance(seconds: 400)
    den.server.change(films[1]) { $0.position = 0 }
    try await den.look()
    #expect(try await den.diaryAfterLooking().filter { $0.hasPrefix("2026-03-10") } == ["2026-03-10 Brisk Harbour"])
    #expect(try await den.shelf.library.waitingPlays().map { "\($0.name) \($0.isReady)" } == ["Amber Harbour false"])
  }

  @Test func plexsHistoryGivesThisUsersPlaysOnceEach() async throws {
    let den = try TestDen(.plex)
    let films = (0..<3).map(den.server.addFilm)
    for daysAgo in [9.0, 5] { den.server.play(films[0], began: den.evening(daysAgo)) }
    den.server.play(films[1], began: den.evening(3))
    den.server.state.withLock { state in
      state.history.append((state.videos[0], state.history[0].at + 40, 7))
      state.history += (0..<9).map { (state.videos[2], den.evening(0) - Double($0), 8) }
      state.videos.remove(at: 1)
    }
    let diary = ["2026-03-07 Brisk Harbour", "2026-03-05 Amber Harbour", "2026-03-01 Amber Harbour"]
    #expect(try await den.diaryAfterLooking() == diary)
    // A device that was offline tells of a play late.
    den.server.state.withLock { $0.history.append(($0.videos[1], den.evening(30), 7)) }
    #expect(try await den.diaryAfterLooking() == diary + ["2026-02-08 Copper Harbour"])
  }

  @Test(arguments: [true, false]) func aPlayThatEndsAfterMidnightIsOnItsEvening(sharesHistory: Bool) async throws {
    let den = try TestDen(.plex)
    den.server.state.withLock { $0.sharesHistory = sharesHistory }
    den.server.play(den.server.addFilm(0), began: try #require(Day("2026-03-09")).localStart - 200)
    #expect(try await den.diaryAfterLooking() == ["2026-03-08 Amber Harbour"])
  }

  @Test func plexWithoutItsHistoryGoesByTheCounts() async throws {
    let den = try TestDen(.plex)
    den.server.state.withLock { $0.sharesHistory = false }
    let film = den.server.addFilm(0)
    for (daysAgo, seconds) in [(9, nil), (8, 5), (6, nil)] as [(Double, Int?)] {
      den.server.play(film, began: den.evening(daysAgo), for: seconds)
      try await den.look()
    }
    #expect(try await den.diaryAfterLooking() == ["2026-03-04 Amber Harbour", "2026-03-01 Amber Harbour"])
  }

  @Test func jellyfinsMarkWithAnOldDateIsFound() async throws {
    let den = try TestDen(.jellyfin)
    let films = (0..<40).map(den.server.addFilm)
    for film in films[1...] { den.server.play(film, began: den.evening(1)) }
    try await den.look()
    den.server.mark(films[0], at: den.evening(9))
    #expect(try await den.diaryAfterLooking().last == "2026-03-01 Amber Harbour")
  }

  @Test(arguments: kinds) func aSeasonThatIsMarkedAtOnceDoublesNothing(kind: ServerAccount.Kind) async throws {
    let den = try TestDen(kind)
    let episodes = (1...3).map { den.server.addEpisodes($0) }
    try den.shelf.add("Amber Street S01E01.mkv")
    try await den.shelf.scan()
    try await den.shelf.finish("Amber Street S01E01.mkv")
    den.shelf.clock.advance(seconds: 30 * 86_400)
    for episode in episodes { den.server.mark(episode, at: den.now) }
    #expect(try await den.diaryAfterLooking().count == 3)
    #expect(
      try await den.shelf.library.answer(DiaryQuery()).lines.flatMap(\.viewings).count(where: \.isDayEstimated) == 2)
  }

  @Test(arguments: kinds) func aServerThatForgetsDeletesNothing(kind: ServerAccount.Kind) async throws {
    let den = try TestDen(kind)
    let films = (0..<3).map(den.server.addFilm)
    for film in films { den.server.play(film, began: den.evening(1)) }
    let diary = try await den.diaryAfterLooking()
    den.server.change(films[0]) { ($0.isWatched, $0.count, $0.lastPlayed) = (false, 0, nil) }
    den.server.state.withLock { _ = $0.videos.remove(at: 1) }
    #expect(try await den.diaryAfterLooking() == diary)
    #expect(try await den.shelf.names(.owned).count == 2)
    den.server.state.withLock { ($0.videos, $0.history) = ([], []) }
    #expect(try await den.diaryAfterLooking() == diary)
    #expect(try await den.film(0)?.isAway == true)
  }

  @Test(arguments: kinds) func whatWasUndoneOrDeletedStaysSo(kind: ServerAccount.Kind) async throws {
    let den = try TestDen(kind)
    let films = (0..<2).map(den.server.addFilm)
    for film in films {
      den.server.play(film, began: den.evening(1))
      try await den.look()
    }
    #expect(try await !den.shelf.library.apply(.history(HistoryStep(.undo, number: nil))).didChange)
    try await den.shelf.library.apply(.history(HistoryStep(.undo, number: 2)))
    try await den.shelf.library.apply(.remove([TestShelf.film(0)]))
    #expect(try await den.diaryAfterLooking(.whole) == [])
    _ = try await ServerConnector(den.shelf.keeper).disconnect(den.server.account(at: den.loopback.origin))
    try den.signIn()
    #expect(try await den.diaryAfterLooking() == [])
    #expect(try await den.shelf.names(Filter(progress: .all)) == [])
  }

  @Test(arguments: kinds, [true, false])
  func whatWasUndoneStaysSoThoughAnotherMachineHearsOfItFirst(kind: ServerAccount.Kind, isPlayedHere: Bool) async throws
  {
    let den = try TestDen(kind)
    let other = try den.secondMachine()
    let film = den.server.addFilm(0)
    try await den.look()
    _ = try await RemotePlaces(other.keeper).look(.news)
    den.server.play(film, began: den.now)
    if isPlayedHere {
      let key = try #require(try await den.film(0)).videos[0].key
      try await den.shelf.library.keepPlay(1, ofVideo: key, began: den.now, isSeen: true)
      await den.shelf.log()
    } else {
      try await den.look()
    }
    try await den.shelf.library.apply(.history(HistoryStep(.undo, number: 1)))
    other.clock.advance(seconds: 600)
    #expect(try await RemotePlaces(other.keeper).look(.news).loggings.count == 1)
    try await sync(den.shelf, other, through: ScratchFolder())
    for shelf in [den.shelf, other] {
      #expect(try await shelf.diary() == [])
      #expect(try await shelf.names(Filter(progress: .all)) == [])
    }
  }

  @Test(arguments: [10, 12], [0.0, 1]) func aFilmInPartsIsWatchedOnceItsLastPartIs(version: Int, daysBetween: Double)
    async throws
  {
    let den = try TestDen(.jellyfin)
    den.server.state.withLock { $0.majorVersion = version }
    let first = den.server.addFilm(0)
    let second = den.server.addPart(to: first)
    try await den.look()
    for viewings in 1...2 {
      den.server.play(first, began: den.now)
      den.shelf.clock.advance(seconds: 300)
      #expect(try await den.diaryAfterLooking().count == viewings - 1)
      #expect(try await den.film(0)?.resume?.position == 300)
      den.shelf.clock.advance(seconds: daysBetween * 86_400)
      try await den.look()
      den.server.play(second, began: den.now, for: 70)
      #expect(try await den.diaryAfterLooking().count == viewings - 1)
      #expect(try await den.film(0)?.resume?.position == 370)
      let before = den.calls.count
      try await den.look()
      #expect(den.calls.count - before <= 3)
      den.server.play(second, began: den.now)
      den.shelf.clock.advance(seconds: 300)
      #expect(try await den.diaryAfterLooking().first == "\(Day(localAt: den.now)) Amber Harbour")
      #expect(try await den.diaryAfterLooking(.whole).count == viewings)
      #expect(try await den.film(0)?.resume == nil)
      den.shelf.clock.advance(seconds: 2 * 86_400)
    }
    #expect(try await den.shelf.library.waitingPlays().isEmpty)
  }

  @Test func aRewatchThatStopsAsItsLastPartBeginsIsOnlyAskedAbout() async throws {
    let den = try TestDen(.jellyfin)
    den.server.state.withLock { $0.majorVersion = 12 }
    let first = den.server.addFilm(0)
    let second = den.server.addPart(to: first)
    for (daysAgo, seconds) in [(9, nil), (1, 5)] as [(Double, Int?)] {
      den.server.play(first, began: den.evening(daysAgo))
      den.server.play(second, began: den.evening(daysAgo) + 300, for: seconds)
      #expect(try await den.diaryAfterLooking() == ["2026-03-01 Amber Harbour"])
    }
    #expect(try await den.shelf.library.waitingPlays().count == 1)
  }

  @Test func aMarkOnOnlyTheFirstPartIsAskedAboutOnce() async throws {
    let den = try TestDen(.jellyfin)
    let films = (0..<2).map(den.server.addFilm)
    for film in films { den.server.addPart(to: film) }
    den.server.change("2p2") { $0.path = "/films/other disc.mkv" }
    den.server.mark(films[0], at: den.evening(1))
    den.server.mark(films[1], at: nil)
    for depth in [RemotePlaces.Depth.news, .news, .whole] {
      #expect(try await den.diaryAfterLooking(depth) == ["Brisk Harbour"])
    }
    #expect(try await den.shelf.library.waitingPlays().map(\.name) == ["Amber Harbour"])
  }

  @Test(arguments: kinds) func aCorrectionHoldsForLaterViewingsAndOutlastsAMove(kind: ServerAccount.Kind) async throws {
    let den = try TestDen(kind)
    let film = den.server.addFilm(0)
    try await den.look()
    let lot = try #require(try await den.shelf.library.answer(VideosQuery(at: "den://films/Amber Harbour.mkv")).first)
    try await den.shelf.library.apply(.files(.match(lot, to: TestShelf.film(1))))
    den.server.change(film) { $0.path = "/moved/a.mkv" }
    den.server.play(film, began: den.evening(1))
    #expect(try await den.diaryAfterLooking(.whole) == ["2026-03-09 Brisk Harbour"])
    #expect(try await den.film(1)?.path == "den://moved/a.mkv")
  }

  @Test(arguments: kinds) func anOutageIsToldOnceAndItsVideosAreOfflineMeanwhile(kind: ServerAccount.Kind) async throws
  {
    let den = try TestDen(kind)
    den.server.addFilm(0)
    try await den.look()
    den.loopback.services.answer("/\(kind)", with: .status(503), times: 2)
    #expect(try await den.look().newTroubles == ["den is starting, or too busy. Try again in a minute."])
    #expect(try await den.look().newTroubles == [])
    #expect(try await den.film(0)?.isAway == true)
    #expect(try await den.look().troubles == [])
    #expect(try await den.film(0)?.isAway == false)
    den.server.state.withLock { $0.token = "another" }
    #expect(try await den.look().newTroubles.first?.contains("Sign in again: blossom connect \(kind)") == true)
  }

  @Test(arguments: kinds, [false, true]) func anAbandonedRewatchStaysNoneAfterAnAbsence(
    kind: ServerAccount.Kind, reconnects: Bool
  )
    async throws
  {
    let den = try TestDen(kind)
    den.server.state.withLock { $0.majorVersion = 12 }
    let film = den.server.addFilm(0)
    den.server.mark(film, at: den.evening(9))
    try await den.look()
    den.server.play(film, began: den.evening(2), for: 5)
    try await den.look()
    let videos = den.server.state.withLock { $0.videos }
    den.server.state.withLock { $0.videos = [] }
    if reconnects {
      try await den.shelf.library.apply(.history(HistoryStep(.undo, number: 1)))
      _ = try await ServerConnector(den.shelf.keeper).disconnect(den.server.account(at: den.loopback.origin))
      try den.signIn()
    } else {
      try await den.look(.whole)
    }
    den.server.state.withLock { $0.videos = videos }
    #expect(try await den.diaryAfterLooking() == ["2026-03-01 Amber Harbour"])
    #expect(try await den.film(0)?.isAway == false)
  }

  @Test func startingAHalfWatchedRewatchOverLogsNothing() async throws {
    let den = try TestDen(.jellyfin)
    let film = den.server.addFilm(0)
    den.server.play(film, began: den.evening(9))
    try await den.look()
    den.server.state.withLock { $0.majorVersion = 12 }
    for (began, seconds) in [(den.now - 20, 5), (den.now - 10, 70), (den.now, 5)] {
      den.server.play(film, began: began, for: seconds)
      #expect(try await den.diaryAfterLooking().count == 1)
    }
  }

  @Test(arguments: kinds) func aFileWithANewIDIsNoNewViewing(kind: ServerAccount.Kind) async throws {
    let den = try TestDen(kind)
    let episodes = (1...3).map { den.server.addEpisodes($0) }
    for episode in episodes { den.server.mark(episode, at: den.evening(1)) }
    try await den.look()
    den.server.change(episodes[1]) { ($0.id, $0.path) = ("99", "/better/2.mkv") }
    #expect(try await den.look(.whole).loggings.isEmpty)
  }

  @Test func aFirstLookDatesASittingAsOneWhoWatchedItUnfoldWould() async throws {
    let den = try TestDen(.plex)
    let film = den.server.addFilm(0)
    let midnight = try #require(Day("2026-03-09")).localStart
    for began in [midnight - 3600, midnight + 3000] { den.server.play(film, began: began) }
    #expect(try await den.diaryAfterLooking() == ["2026-03-08 Amber Harbour"])
  }

  @Test func plexsHomeVideosAreNeitherLoggedNorOwned() async throws {
    let den = try TestDen(.plex)
    den.server.addFilm(0)
    let picnic = den.server.addFilm(1)
    den.server.change(picnic) { $0.isHomeVideo = true }
    for daysAgo in [2.0, 1] {
      den.server.play(picnic, began: den.evening(daysAgo))
      #expect(try await den.diaryAfterLooking() == [])
    }
    #expect(try await den.shelf.names(.owned) == ["Amber Harbour"])
  }

  @Test func aDeletedSectionStopsNoOther() async throws {
    let den = try TestDen(.plex)
    let film = den.server.addFilm(0)
    try await den.look()
    den.loopback.services.answer("/sections/2/", with: .status(404), times: 1)
    den.server.play(film, began: den.evening(1))
    #expect(try await den.diaryAfterLooking() == ["2026-03-09 Amber Harbour"])
  }

  @Test func jellyfinsReportOfAPlayThatWasPausedOvernightIsAnEcho() async throws {
    let den = try TestDen(.jellyfin)
    let film = den.server.addFilm(0)
    try await den.look()
    let (key, began) = (try #require(try await den.film(0)).videos[0].key, den.now)
    try await den.shelf.library.noteOpening(ofVideo: key)
    den.shelf.clock.advance(seconds: 15 * 3600)
    try await den.shelf.library.keepPlay(1, ofVideo: key, began: began, isSeen: true)
    den.server.play(film, began: began)
    #expect(try await den.look().loggings.isEmpty)
  }

  static let faults: [Answer] = [
    .status(500), .status(401), .status(404), .text("<html>Sign in</html>"), .text("[]"), .failure(.unreachable),
    .status(200, "{", headers: ["Content-Length": "99", "Connection": "close"]),
    .status(302, headers: ["Location": "http://elsewhere.invalid/"]),
  ]

  @Test(arguments: kinds, faults.indices)
  func aFailureOfAnyRequestLosesAndDoublesNothing(kind: ServerAccount.Kind, fault: Int) async throws {
    for failing in 0... {
      let den = try TestDen(kind)
      let count = Locked(0)
      den.loopback.services.override { call in
        guard call.path.hasPrefix("/\(kind)") else { return nil }
        return count.withLock { count in
          count += 1
          return count == failing + 1 ? Self.faults[fault] : nil
        }
      }
      let film = den.server.addFilm(0)
      den.server.play(film, began: den.evening(2))
      den.server.play(den.server.addEpisodes(1), began: den.evening(2))
      try await den.look()
      den.server.play(den.server.addEpisodes(2), began: den.evening(1))
      try await den.look()
      guard count.withLock({ $0 > failing }) else { return #expect(failing > 5) }
      try await den.look()
      let diary = ["2026-03-08 Amber Harbour", "2026-03-08 Amber Street S1 E1", "2026-03-09 Amber Street S1 E2"]
      #expect(try await den.diaryAfterLooking().sorted() == diary, "request \(failing)")
      #expect(try await den.shelf.names(.owned).sorted() == ["Amber Harbour", "Amber Street"], "request \(failing)")
    }
  }

  @Test func aServerThatIsTooLargeIsRefusedAtOnce() async throws {
    let den = try TestDen(.jellyfin)
    den.loopback.services.answer("/Items", with: .text(#"{"Items":[],"TotalRecordCount":500001}"#))
    #expect(try await den.look().troubles == ["den has over 500000 items, which is more than Blossom takes."])
  }
}
