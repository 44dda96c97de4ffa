import Catalog
import Library
import Platform
import Settings
import TestSupport
import Testing

@testable import Media

struct OwnedTitleTests {
  private let show = TestShelf.show(0)
  private let film = TestShelf.film(0)

  @Test func episodesArePlacedByNumbersRunningOrderAndDay() async throws {
    let shelf = try TestShelf([
      "Amber Street/Amber Street S01E01-E02.mkv", "Amber Street/[Gull] Amber Street - 04 [1080p].mkv",
      "Amber Street/Amber Street 2021-06-03.mkv", "Amber Street/Specials/Amber Street S00E01.mkv",
      "Amber Street/Amber Street S07E01.mkv",
    ])
    try await shelf.scan()
    let owned = try #require(try await shelf.owned(show))
    #expect(owned.copies.map(\.label) == ["S1 E1–2", "S2 E1", "S2 E3", "S0 E1"])
    #expect(Words.episodes(owned.missing(on: Day(localAt: shelf.clock.time.now()))) == "S1 E3, S2 E2, S2 E4")
    #expect(try await shelf.file("Amber Street/Amber Street S07E01.mkv").video.doubt == .unplaced)
  }

  @Test func aSeasonThatFitsNothingIsPlacedFromItsFirstEpisode() async throws {
    let shelf = try TestShelf([1, 2, 4].map { "Amber Street/Season 9/Amber Street S09E0\($0).mkv" })
    try await shelf.scan()
    #expect(try await shelf.names(.unmatched) == ["Amber Street"])
    let late = try await shelf.change("Amber Street") { .place($0, startingAt: EpisodeReference(season: 2, number: 5)) }
    #expect(late.refusal != nil)
    try await shelf.change("Amber Street") { .place($0, startingAt: EpisodeReference(season: 1, number: 3)) }
    #expect(try await shelf.owned(show)?.copies.map(\.label) == ["S1 E3", "S2 E1", "S2 E3"])
    #expect(try await shelf.names(.unmatched).isEmpty)
  }

  @Test func playingOnStopsAtAGapAndTheNextEpisodeIsNeverSkipped() async throws {
    let shelf = try TestShelf(["S01E02", "S01E03", "S02E01", "S02E03"].map { "Amber.Street.\($0).mkv" })
    try await shelf.scan()
    let owned = try #require(try await shelf.owned(show))
    #expect(try owned.run(from: #require(owned.next)).map(\.label) == ["S1 E2", "S1 E3", "S2 E1"])
    try await shelf.finish("Amber.Street.S02E01.mkv")
    #expect(try await shelf.owned(show)?.nextEpisode?.description == "S2 E2")
    #expect(try await shelf.owned(show)?.next == nil)
  }

  @Test func partsPlayAsOneAndTheLargestVersionUnlessAnotherWasLeft() async throws {
    let versions = ["Amber Harbour (2020) - 720p.mkv", "Amber Harbour (2020) - 2160p.mkv"]
    let shelf = try TestShelf(versions + ["Brisk Harbour (2019) cd2.avi", "Brisk Harbour (2019) cd1.avi"])
    try await shelf.scan()
    #expect(try await shelf.owned(TestShelf.film(1))?.next?.videos.map(\.part) == [1, 2])
    #expect(try await shelf.owned(film)?.next?.path == shelf[versions[1]])
    try await shelf.leave(versions[0], at: 90)
    #expect(try await shelf.owned(film)?.next?.path == shelf[versions[0]])
  }

  @Test func theFilterKnowsWhatIsOwned() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).mkv", "Copper Harbour (2018).mkv", "Amber.Street.S01E01.mkv"])
    try await shelf.scan()
    try await shelf.library.apply(.add([film, TestShelf.film(1)].map { Addition($0) }, list: nil))
    #expect(try await shelf.names(Filter(), where: "is:owned") == ["Amber Harbour"])
    #expect(try await shelf.names(Filter(), where: "on:mine") == ["Amber Harbour"])
    #expect(try await shelf.names(Filter(), where: "-is:owned") == ["Brisk Harbour"])
    #expect(try await shelf.names(.owned, where: "kind:movie minutes:>100") == ["Amber Harbour", "Copper Harbour"])
    var oldestFirst = Filter.owned
    oldestFirst.sorting = Sorting(.year, isReversed: true)
    #expect(try await shelf.names(oldestFirst).first == "Copper Harbour")
  }

  @Test func aPlayIsLoggedOnceEvenIfItComesAgainAfterAnUndo() async throws {
    let shelf = try TestShelf(["Amber.Street.S01E01-E02.mkv"])
    try await shelf.scan()
    for _ in 1...2 { try await shelf.finish("Amber.Street.S01E01-E02.mkv", id: 7) }
    #expect(try await shelf.diary() == ["2026-03-10 Amber Street S1 E2", "2026-03-10 Amber Street S1 E1"])
    #expect(try await shelf.library.answer(ChangesQuery()).map(\.author) == [.player])
    try await shelf.library.apply(.undo)
    try await shelf.finish("Amber.Street.S01E01-E02.mkv", id: 7)
    #expect(try await shelf.diary().isEmpty)
    #expect(try await shelf.library.waitingPlays().isEmpty)
  }

  @Test func aPlayAndAKeyAreOneViewingAndASecondPlayIsAnother() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).mkv"])
    try await shelf.scan()
    try await shelf.library.apply(.toggleWatched([film]))
    try await shelf.finish("Amber Harbour (2020).mkv")
    #expect(try await shelf.diary() == ["2026-03-10 Amber Harbour"])
    shelf.clock.advance(seconds: 7200)
    try await shelf.finish("Amber Harbour (2020).mkv")
    #expect(try await shelf.diary().count == 2)
  }

  @Test func aPlayOfAnUnknownFileIsLoggedOnItsOwnDayOnceItIsMatched() async throws {
    let shelf = try TestShelf(["Picnic.mkv"])
    try await shelf.scan()
    try await shelf.finish("Picnic.mkv")
    #expect(try await shelf.diary().isEmpty)
    shelf.clock.advance(seconds: 3 * 86_400)
    try await shelf.change("Picnic.mkv") { .match($0, to: film) }
    await shelf.log()
    #expect(try await shelf.diary() == ["2026-03-10 Amber Harbour"])
  }

  @Test func aGuessIsLoggedOnlyAfterAYes() async throws {
    let shelf = try TestShelf(["Brisk Harbour (2018).mkv"])
    try await shelf.scan()
    try await shelf.finish("Brisk Harbour (2018).mkv")
    #expect(try await shelf.diary().isEmpty)
    let play = try #require(try await shelf.library.answer(ShelfStatusQuery()).questions.only)
    try await shelf.library.apply(.files(.answer(play, didWatch: true)))
    await shelf.log()
    #expect(try await shelf.diary() == ["2026-03-10 Brisk Harbour"])
    #expect(try await shelf.names(.unmatched).isEmpty)
  }

  @Test func markingItWatchedEndsAPlaceButAnOldViewingDoesNot() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).mkv"])
    try await shelf.scan()
    try await shelf.leave("Amber Harbour (2020).mkv", at: 900)
    shelf.clock.advance(seconds: 60)
    try await shelf.library.apply(.viewing(Subject(film), .log(ViewingDetails(day: Day("2024-01-01")))))
    #expect(try await shelf.library.answer(ShowsQuery(.upNextAndHalfWatched)).items.map(\.item.name) == [film.name])
    try await shelf.library.apply(.viewing(Subject(film), .log(ViewingDetails(day: Day("2026-03-10")))))
    #expect(try await shelf.library.answer(ShowsQuery(.upNextAndHalfWatched)).items.isEmpty)
  }

  @Test func aStreamThatIsShorterThanItsFilmMayLackItsEnd() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).ts", "Brisk Harbour (2019).mkv"])
    try await shelf.scan()
    #expect(try await shelf.file("Amber Harbour (2020).ts").mayLackItsEnd(length: 80 * 60))
    #expect(try await !shelf.file("Amber Harbour (2020).ts").mayLackItsEnd(length: 108 * 60))
    #expect(try await !shelf.file("Brisk Harbour (2019).mkv").mayLackItsEnd(length: 80 * 60))
  }

  @Test func anEpisodesPartsPlayAsOneAndARecapIsNoEpisode() async throws {
    let names = ["S01E01 - part1", "S01E01 - part2", "S01E02 - Fog Part 1", "S01E03.5", "S02E01.5.1.WEB"]
    let shelf = try TestShelf(names.map { "Amber Street \($0).mkv" })
    try await shelf.scan()
    let copies = try #require(try await shelf.owned(show)?.copies)
    #expect(copies.map(\.label) == ["S1 E1", "S1 E2", "S2 E1"])
    #expect(copies.map { $0.videos.compactMap(\.part) } == [[1, 2], [], []])
    #expect(try await shelf.file("Amber Street S01E03.5.mkv").video.doubt == .unplaced)
  }

  @Test func twoPlayersAtOnceLogOneViewing() async throws {
    let shelf = try TestShelf(["Amber Harbour (2020).mkv"])
    try await shelf.scan()
    let key = try await shelf.file("Amber Harbour (2020).mkv").video.key
    let began = shelf.clock.time.now()
    shelf.clock.advance(seconds: 6000)
    for id in 1...2 { try await shelf.library.keepPlay(id, ofVideo: key, began: began + Double(id), isSeen: true) }
    await shelf.log()
    #expect(try await shelf.diary().count == 1)
  }

  @Test func aPlayWaitsInUnmatchedThoughItsFileIsDeleted() async throws {
    let shelf = try TestShelf(["Picnic.mkv", "Amber.Street.S01E01.mkv"])
    try await shelf.scan()
    try await shelf.finish("Picnic.mkv")
    try await shelf.shell("rm Videos/Picnic.mkv")
    try await shelf.scan()
    #expect(try await shelf.names(.unmatched) == ["Picnic"])
    try await shelf.change("Picnic.mkv") { .match($0, to: film) }
    await shelf.log()
    #expect(try await shelf.diary() == ["2026-03-10 Amber Harbour"])
    #expect(try await shelf.names(.unmatched).isEmpty)
  }

  @Test func anAVIThatLacksItsEndIsCutShort() throws {
    let home = try ScratchFolder()
    let header = "RIFF\u{64}\0\0\0"
    #expect(try !VideoFiles.isCutShort(at: home.write(header + String(repeating: "x", count: 100), to: "whole.avi")))
    #expect(try VideoFiles.isCutShort(at: home.write(header + String(repeating: "x", count: 50), to: "half.avi")))
  }
}
