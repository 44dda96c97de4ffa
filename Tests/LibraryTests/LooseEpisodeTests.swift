import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

/// Episodes that a file gives without their numbers.
struct LooseEpisodeTests {
  let library = TestLibrary()
  let lookup = ScriptedLookup([
    item("tmdb:tv:1", "Depot: North", 2020) { $0.overview = "A story." },
    item("tmdb:tv:2", "Pier", 2018) { $0.overview = "A story." },
    item("tmdb:movie:3", "Pier: Thaw", 2021) { $0.overview = "A story." },
  ])

  init() {
    let episodes = ["Frost", "Thaw", "Flood"].enumerated().map { index, name in
      var episode = TestShow.episode(1, index + 1, "2020-06-0\(index + 1)")
      episode.name = name
      return episode
    }
    let guide = EpisodeGuide(source: .tmdb, episodes: episodes, hasEnded: true)
    lookup.state.withLock { $0.guides = ["Depot: North": guide, "Pier": guide] }
  }

  @Test func withoutAKeyOnlyTheRowsThatEpisodesWaitForAreSureToBeMatched() async throws {
    let others = (1...100).map { "Film \($0),2021-03-04" }
    let file = (["Title,Date"] + others + ["Pier: Frost,2021-03-04"]).joined(separator: "\n")
    let report = try await library.importing(file.utf8, named: "netflix.csv", lookup: lookup)
    #expect(report.notAsked == 40)
    #expect(try await library.evenings().contains("Frost 2021-03-04"))
  }

  private func diary(after file: String) async throws -> (lines: [String], report: ImportReport) {
    let report = try await library.importing(file.utf8, named: "netflix.csv", lookup: lookup)
    #expect(try await library.importing(file.utf8, named: "netflix.csv", lookup: lookup).viewings == 0)
    let lines = try await library.store.answer(DiaryQuery()).lines.flatMap { line in
      line.viewings.map { viewing in
        let parts = [line.saved.item.name, viewing.episode?.description, viewing.details.day?.description]
        return (parts + [viewing.details.rating?.description]).compactMap(\.self).joined(separator: " ")
      }
    }
    return (lines.sorted(), report)
  }

  @Test func anIMDbEpisodeIsFoundByItsIDOrElseByItsNames() async throws {
    let place = FoundEpisode(show: ItemID(.tmdb, .tv, "2"), episode: EpisodeReference(season: 1, number: 1))
    lookup.state.withLock { $0.episodes = ["tt0000011": place] }
    let found = try await diary(
      after: """
        Const,Your Rating,Date Rated,Title,Title Type,Year
        tt0000011,7,2021-01-01,Any name,TV Episode,2020
        tt0000012,8,2021-01-02,Depot: North: Flood,TV Episode,2020
        tt0000013,9,2021-01-03,Pier: Lost,TV Episode,2020
        """)
    #expect(found.lines == ["Depot: North S1 E3 2021-01-02 8", "Pier S1 E1 2021-01-01 7"])
    #expect(found.report.skipped.map(\.place) == [.line(4)])
    try await library.store.apply(.undo)
    #expect(try await library.all().isEmpty)
  }

  @Test func aRatedEpisodeIsSavedBeforeMatchingCanBeInterrupted() async throws {
    let place = FoundEpisode(show: ItemID(.tmdb, .tv, "2"), episode: EpisodeReference(season: 1, number: 1))
    lookup.state.withLock { $0.episodes = ["tt0000011": place] }
    let rows = "Const,Your Rating,Title,Title Type\ntt0000011,7,Any name,TV Episode\ntt0000020,8,Salt,Movie"
    let path = try library.file(rows.utf8, named: "ratings.csv")
    let importer = Importer(library: library.store, lookup: lookup, pause: { _ in })
    let run = Task {
      try await importer.run(ImportBatch(contentsOf: path), dryRun: false) { progress in
        if case .writing = progress { withUnsafeCurrentTask { $0?.cancel() } }
      }
    }
    await #expect(throws: ImportError.unfinished(nil)) { try await run.value }
    let viewings = try await library.store.answer(HistoryQuery(item("tmdb:tv:2", "Pier"))).viewings
    #expect(viewings.map(\.details.rating) == [7])
  }

  @Test func aNetflixRowIsAnEpisodeOnlyWhereNoFilmHasItsName() async throws {
    let found = try await diary(
      after: "Title,Date\nPier: Flood,2021-01-01\nPier: Thaw,2021-01-02\nPier: Lost,2021-01-03\n")
    #expect(found.lines == ["Pier S1 E3 2021-01-01", "Pier: Lost 2021-01-03", "Pier: Thaw 2021-01-02"])
  }

  @Test func whereOnlyTheLastEpisodeIsGivenTheEarlierOnesHaveNoDay() async throws {
    let found = try await diary(
      after:
        "SIMKL_ID,Title,Type,Year,Watchlist,LastEpWatched,WatchedDate,TMDB\n5,Pier,tv show,2018,watching,s1e2,2021-01-02,2\n"
    )
    #expect(found.lines == ["Pier S1 E1", "Pier S1 E2 2021-01-02"])
  }

  @Test func aFilmThatIsNamedAfterAShowInTheSameHistoryIsStillAFilm() async throws {
    let found = try await diary(
      after: "Title,Date\nPier: Season 1: Episode 1,2021-01-01\nPier: Thaw,2021-01-02\nPier: Flood,2021-01-03\n")
    #expect(found.lines.filter { $0.hasSuffix("01-02") } == ["Pier: Thaw 2021-01-02"])
    #expect(try await library.names().sorted() == ["Pier", "Pier: Thaw"] && found.report.viewings == 3)
  }

  @Test func severalRowsThatStartWithAShowsNameAreItsEpisodesInAnyLanguage() async throws {
    let found = try await diary(after: "Title,Date\nPier: Vorst,2021-01-01\nPier: Dooi,2021-01-02\n")
    #expect(try await library.names() == ["Pier"] && found.report.viewings == 2)
  }

  @Test func aTMDBEpisodeWhoseIDIsUnknownIsFoundByItsTitle() async throws {
    let found = try await diary(
      after: """
        TMDb ID,IMDb ID,Type,Name,Release Date,Season Number,Episode Number,Your Rating,Date Rated
        77,tt0000077,tv,Pier S1E2,,1,2,9,2021-01-02
        """)
    #expect(found.lines == ["Pier S1 E2 2021-01-02 9"])
  }
}
