import Catalog
import Library
import Media
import Platform
import TestSupport
import Testing

/// What a file has logged follows its correction.
struct CorrectedFileTests {
  static let film = "Amber Harbour (2020).mkv"

  private func shelf(_ videos: String...) async throws -> TestShelf {
    let shelf = try TestShelf(videos)
    try await shelf.scan()
    return shelf
  }

  private func correct(_ path: String, on shelf: TestShelf, _ change: (VideoLot) -> FileChange) async throws {
    shelf.clock.advance(seconds: 60)
    try await shelf.change(path, change)
    await shelf.log()
  }

  @Test func aViewingMovesWithItsWordsAndOneUndoBringsItBack() async throws {
    let shelf = try await shelf(Self.film)
    try await shelf.finish(Self.film)
    shelf.clock.advance(seconds: 86_400)
    let viewing = try await shelf.library.answer(DiaryQuery()).lines[0].viewings[0]
    let details = ViewingDetails(day: viewing.details.day, rating: 8, note: "Wet.")
    try await shelf.library.apply(.editViewings(TestShelf.film(0), [viewing.key], from: viewing.details, to: details))
    for (number, name) in [(1, "Brisk Harbour"), (0, "Amber Harbour"), (2, "Copper Harbour")] {
      try await correct(Self.film, on: shelf) { .match($0, to: TestShelf.film(number)) }
      let lines = try await shelf.library.answer(DiaryQuery()).lines
      #expect(lines.flatMap(\.viewings).map(\.details) == [details])
      #expect(lines.map(\.saved.marks.rating) == [8])
      #expect(try await shelf.names(Filter(progress: .all)) == [name])
    }
    #expect(try await shelf.library.apply(.undo).summary == "Undone: Moved 1 viewing to Copper Harbour")
    await shelf.log()
    #expect(try await shelf.diary() == ["2026-03-10 Amber Harbour"])
  }

  @Test func whatTheUserSaidOfTheOldTitleStays() async throws {
    let shelf = try await shelf(Self.film)
    try await shelf.library.apply(.viewing(Subject(TestShelf.film(0)), .log(ViewingDetails(day: Day("2020-01-01")))))
    try await shelf.finish(Self.film)
    try await correct(Self.film, on: shelf) { .match($0, to: TestShelf.film(1)) }
    #expect(try await shelf.diary() == ["2026-03-10 Brisk Harbour", "2020-01-01 Amber Harbour"])
  }

  @Test func theOldTitleGetsItsEarlierRatingBack() async throws {
    let shelf = try await shelf(Self.film)
    let earlier = ViewingDetails(day: Day("2020-01-01"), rating: 9)
    try await shelf.library.apply(.viewing(Subject(TestShelf.film(0)), .log(earlier)))
    try await shelf.finish(Self.film)
    let viewing = try await shelf.library.answer(DiaryQuery()).lines[0].viewings[0]
    let rated = ViewingDetails(day: viewing.details.day, rating: 3)
    try await shelf.library.apply(.editViewings(TestShelf.film(0), [viewing.key], from: viewing.details, to: rated))
    try await correct(Self.film, on: shelf) { .match($0, to: TestShelf.film(1)) }
    #expect(try await shelf.library.answer(DiaryQuery()).lines.map(\.saved.marks.rating) == [3, 9])
  }

  @Test func aServersFilmThatIsReallyAnEpisodeTakesNoOtherEpisodeAlong() async throws {
    let den = try TestDen(.jellyfin)
    den.server.play(den.server.addEpisodes(1), began: den.evening(3))
    den.server.play(den.server.addFilm(0), began: den.evening(1))
    try await den.look()
    let lot = try #require(try await den.shelf.library.answer(VideosQuery(at: "den://films/Amber Harbour.mkv")).first)
    for change in [FileChange.match(lot, to: TestShelf.show(0)), .place(lot, startingAt: .init(season: 1, number: 3))] {
      try await den.shelf.library.apply(.files(change))
      await den.shelf.log()
    }
    #expect(try await den.diaryAfterLooking() == ["2026-03-09 Amber Street S1 E3", "2026-03-07 Amber Street S1 E1"])
  }

  @Test func whatWasLoggedByHandOfTheSameViewingMovesToo() async throws {
    let shelf = try await shelf(Self.film)
    try await shelf.finish(Self.film)
    let details = ViewingDetails(day: Day("2026-03-10"), rating: 8, note: "Wet.")
    try await shelf.library.apply(.viewing(Subject(TestShelf.film(0)), .log(details)))
    try await correct(Self.film, on: shelf) { .match($0, to: TestShelf.film(1)) }
    #expect(try await shelf.library.answer(DiaryQuery()).lines.flatMap(\.viewings).map(\.details) == [details])
    #expect(try await shelf.names(Filter(progress: .all)) == ["Brisk Harbour"])
  }

  @Test func eachHalfOfADoubleEpisodeKeepsItsOwnRating() async throws {
    let file = "Amber Street/Amber Street S01E01E02.mkv"
    let shelf = try await shelf(file)
    try await shelf.finish(file)
    for (number, rating) in [(1, 6), (2, 9)] {
      let details = ViewingDetails(day: Day("2026-03-10"), rating: rating, note: nil)
      try await shelf.library.apply(
        .viewing(Subject(TestShelf.show(0), .episode(EpisodeReference(season: 1, number: number))), .log(details)))
    }
    try await correct("Amber Street", on: shelf) { .match($0, to: TestShelf.show(1)) }
    let viewings = try await shelf.library.answer(DiaryQuery()).lines.flatMap(\.viewings)
    #expect(viewings.map(\.details.rating).compactMap(\.self).sorted() == [6, 9])
    #expect(try await shelf.diary().allSatisfy { $0.contains("Brisk Street") })
  }

  @Test func aNoteThatAnotherMachineWroteMeanwhileFollows() async throws {
    let (shelf, other, folder) = (try await shelf(Self.film), try TestShelf(), try ScratchFolder())
    try await shelf.finish(Self.film)
    try await sync(shelf, other, through: folder)
    let viewing = try await other.library.answer(DiaryQuery()).lines[0].viewings[0]
    let details = ViewingDetails(day: viewing.details.day, note: "Wet.")
    try await other.library.apply(.editViewings(TestShelf.film(0), [viewing.key], from: viewing.details, to: details))
    try await correct(Self.film, on: shelf) { .match($0, to: TestShelf.film(1)) }
    try await sync(shelf, other, through: folder)
    await shelf.log()
    try await sync(shelf, other, through: folder)
    #expect(try await other.diary() == ["2026-03-10 Brisk Harbour"])
    #expect(try await other.library.answer(DiaryQuery()).lines[0].viewings[0].details == details)
  }

  @Test(arguments: ServerAccount.Kind.allCases, [true, false])
  func aServersSeasonIsShiftedOnceOnTwoMachinesAndCanBeSetBack(kind: ServerAccount.Kind, isDated: Bool) async throws {
    let den = try TestDen(kind)
    let (other, folder) = (try den.secondMachine(), try ScratchFolder())
    for number in 1...2 {
      den.server.mark(den.server.addEpisodes(number), at: isDated ? den.evening(9 - Double(number)) : nil)
    }
    func shift(_ shelf: TestShelf, to number: Int) async throws -> [String] {
      _ = try await RemotePlaces(shelf.keeper).look(.news)
      try await shelf.keeper.matcher.run()
      let lot = try #require(try await shelf.library.answer(VideosQuery(at: "den://D:/shows/street")).first)
      try await shelf.library.apply(.files(.place(lot, startingAt: EpisodeReference(season: 1, number: number))))
      await shelf.log()
      try await sync(den.shelf, other, through: folder)
      return try await shelf.diary().sorted()
    }
    func diary(from first: Int) -> [String] {
      (0..<2).map { (isDated ? "2026-03-0\($0 + 2) " : "") + "Amber Street S1 E\(first + $0)" }
    }
    #expect(try await shift(den.shelf, to: 2) == diary(from: 2))
    #expect(try await shift(other, to: 2) == diary(from: 2))
    try await den.shelf.library.apply(.undo)
    #expect(try await shift(den.shelf, to: 1) == diary(from: 1))
  }

  @Test func aTitleThatWasWantedIsWantedAgain() async throws {
    let shelf = try await shelf(Self.film)
    try await shelf.library.apply(.save(TestShelf.film(0), nil))
    shelf.clock.advance(seconds: 60)
    try await shelf.finish(Self.film)
    try await correct(Self.film, on: shelf) { .match($0, to: TestShelf.film(1)) }
    #expect(try await shelf.names(.toWatch) == ["Amber Harbour"])
  }

  @Test func anUndoneViewingStaysAwayAndTheSameTitleMovesNothing() async throws {
    let shelf = try await shelf(Self.film)
    try await shelf.finish(Self.film)
    try await correct(Self.film, on: shelf) { .match($0, to: TestShelf.film(0)) }
    #expect(try await shelf.library.apply(.undo).summary == "Undone: Logged Amber Harbour")
    try await correct(Self.film, on: shelf) { .match($0, to: TestShelf.film(1)) }
    #expect(try await shelf.diary() == [])
  }

  @Test func aShowsEpisodesMoveAsOneChangeEvenIfAFileHasBeenDeleted() async throws {
    let files = ["S01E01", "S01E02E03", "S01E04"].map { "Amber Street/Amber Street \($0).mkv" }
    let shelf = try await shelf(files[0], files[1], files[2])
    for file in files.prefix(2) {
      try await shelf.finish(file)
      shelf.clock.advance(seconds: 60)
    }
    try await shelf.shell("rm 'Videos/\(files[0])'")
    try await shelf.scan()
    try await correct("Amber Street", on: shelf) { .match($0, to: TestShelf.show(1)) }
    #expect(try await shelf.diary().sorted() == (1...3).map { "2026-03-10 Brisk Street S1 E\($0)" })
    #expect(try await shelf.library.answer(ChangesQuery()).first?.summary == "Moved 2 viewings to Brisk Street S1 E1–3")
    try await correct("Amber Street", on: shelf) { .place($0, startingAt: EpisodeReference(season: 1, number: 3)) }
    #expect(try await shelf.diary().sorted() == ["S1 E1", "S1 E3", "S2 E1"].map { "2026-03-10 Brisk Street \($0)" })
  }

  @Test func aFilmThatIsReallyAnEpisodeMovesOnceItIsPlaced() async throws {
    let shelf = try await shelf(Self.film)
    try await shelf.finish(Self.film)
    try await correct(Self.film, on: shelf) { .match($0, to: TestShelf.show(0)) }
    try await correct(Self.film, on: shelf) { .place($0, startingAt: EpisodeReference(season: 1, number: 2)) }
    #expect(try await shelf.diary() == ["2026-03-10 Amber Street S1 E2"])
  }

  @Test(arguments: ServerAccount.Kind.allCases) func soDoesWhatAServerLogged(kind: ServerAccount.Kind) async throws {
    let den = try TestDen(kind)
    den.server.play(den.server.addFilm(0), began: den.evening(2))
    let twin = den.server.addFilm(0)
    den.server.change(twin) { $0.path = "/films/twin/b.mkv" }
    den.server.play(twin, began: den.evening(1))
    try await den.look()
    let lot = try #require(try await den.shelf.library.answer(VideosQuery(at: "den://films/twin/b.mkv")).first)
    try await den.shelf.library.apply(.files(.match(lot, to: TestShelf.film(1))))
    await den.shelf.log()
    let diary = ["2026-03-09 Brisk Harbour", "2026-03-08 Amber Harbour"]
    #expect(try await den.diaryAfterLooking(.whole) == diary)
    _ = try await ServerConnector(den.shelf.keeper).disconnect(den.server.account(at: den.loopback.origin))
    try den.signIn()
    #expect(try await den.diaryAfterLooking() == diary)
  }
}
