import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct ImporterTests {
  let library = TestLibrary()
  let lookup = ScriptedLookup([
    item("tmdb:movie:1", "Heat", 1995) { $0.aliases = [ItemID(.imdb, .movie, "tt0000001")] },
    item("tmdb:movie:2", "Romeo & Juliet", 1997), item("tmdb:movie:3", "Twin", 2000),
    item("tmdb:movie:4", "Twin", 2000), item("tmdb:tv:5", "Chernobyl", 2019),
  ])
  let list = "Name,Year\nHeat,1995\nRomeo and Juliet,1996\nTwin,2000\nChernobyl,2019\nUnknown,1950\nheat,1995\n,1\n"
    .utf8

  @Test func matchesWithoutGuessingAndASecondRunAddsNothing() async throws {
    #expect(try await library.importing(list, lookup: lookup).counts == [3, 0, 2, 1])
    let first = try await library.all()
    #expect(first.map(\.item.id.source) == [.tmdb, .tmdb, .tmdb, .local, .local])
    #expect(lookup.state.withLock { $0.waited } > .zero)
    #expect(try await library.importing(list).counts == [0, 5, 0, 1])
    #expect(try await library.importing(list, lookup: lookup).counts == [0, 5, 0, 1])
    #expect(try await library.all() == first)
    for _ in 0..<5 { try await library.importing(list) }
    #expect((1...2).contains(library.backups.count))
  }

  @Test(arguments: [(600, 20), (30, 0)]) func slowServicesLeaveTheRestToTheRefresher(spacing: Int, left: Int)
    async throws
  {
    let films = (1...80).map { item("tmdb:movie:\($0)", "Ferry \($0)", 1900 + $0) }
    let lookup = ScriptedLookup(films)
    lookup.state.withLock { $0.spacing = .milliseconds(spacing) }
    let table = "Name,Year\n" + films.map { "\($0.name),\($0.year ?? 0)\n" }.joined()
    #expect(try await library.importing(table.utf8, lookup: lookup).notAsked == left)
    _ = await library.refresher(lookup).run()
    #expect(try await Set(library.all().map(\.item.id)) == Set(films.map(\.id)))
  }

  @Test func aDryRunCountsTheSameAndChangesNothing() async throws {
    #expect(try await library.importing(list, lookup: lookup, dryRun: true).counts == [3, 0, 2, 1])
    #expect(!Files.exists(Files.folder(of: library.path)))
    try await library.store.save(item("starter:movie:heat", "Heat", 1995))
    let before = try library.contents()
    #expect(try await library.importing(list, dryRun: true).counts == [0, 1, 4, 1])
    #expect(try library.contents() == before && library.backups.count == 1)
  }

  @Test func anOutageKeepsTheRowsAndTheRefresherMatchesThemWithoutDuplicates() async throws {
    lookup.state.withLock { $0.failure = .unreachable }
    let report = try await library.importing(list, lookup: lookup)
    #expect(report.counts == [0, 0, 5, 1] && report.notes.contains { $0.hasPrefix("Can't reach") })
    #expect(lookup.takeRequests().count == 1)
    try await library.importing("Const,Title,Year,Your Rating\ntt0000001,Fuego,1995,9".utf8)
    try await library.store.save(item("tmdb:movie:2", "Romeo & Juliet", 1997))
    lookup.state.withLock { $0.failure = nil }
    _ = await library.refresher(lookup).run()
    #expect(try await library.names() == ["Chernobyl", "Heat", "Romeo & Juliet", "Twin", "Unknown"])
    #expect(try await library.store.saved(ItemID(.tmdb, .movie, "1"))?.marks.rating == 9)
  }

  @Test func everyRowIsInBeforeMatchingStarts() async throws {
    let importer = Importer(library: library.store, lookup: lookup, pause: { _ in throw CancellationError() })
    let path = try library.file(list)
    let seen = Locked([ImportProgress]())
    await #expect(throws: ImportError.unfinished(nil)) {
      try await importer.run(ImportBatch(contentsOf: path), dryRun: false) { step in seen.withLock { $0.append(step) } }
    }
    #expect(seen.withLock { $0.first } == .writing(done: 0, total: 5))
    #expect(seen.withLock { $0.last } == .matching(done: 1, total: 5))
    #expect(try await library.store.count() == 5)
    #expect(try await library.importing(list, lookup: lookup).counts == [0, 5, 0, 1])
    #expect(try await library.all().map(\.item.id.source) == [.tmdb, .tmdb, .tmdb, .local, .local])
  }

  @Test func aRatingThatDiffersFromYoursIsNamed() async throws {
    try await library.importing("Title,Year,Your Rating\nHeat,1995,9".utf8)
    let report = try await library.importing("Title,Year,Your Rating\nHeat,1995,4".utf8)
    #expect(report.notes == ["“Heat” is rated 4 in the file. Your rating of 9 was kept."])
    #expect(try await library.ratings() == [9])
  }

  @Test(arguments: ["Title,Year,Watched\nHeat,1995,Yes", "Title,Year,Your Rating,Date Rated\nHeat,1995,8,2022-01-05"])
  func aRealDayReplacesAVagueViewingAndIsNeverLostAgain(vague: String) async throws {
    let heat = try #require(try FileParser.parse(Bytes(vague.utf8), named: "a.csv").items.first)
    for file in [vague, "Title,Year,Watched Date\nHeat,1995,2015-03-01", vague] {
      try await library.importing(file.utf8)
    }
    #expect(try await library.viewings(of: heat) == ["2015-03-01"])
    try await library.importing("Name,Year,Letterboxd URI,Rating,Rewatch,Watched Date\nHeat,1995,,4,,".utf8)
    #expect(try await library.viewings(of: heat) == ["2015-03-01"])
  }

  @Test func aTitleThatFillsAFileIsWrittenOnce() async throws {
    let start = try #require(Day("2000-01-01"))
    let rows = (0..<3000).map { "Show,2000,\(start.adding(days: $0))" }
    let file = (["Title,Year,Watched Date"] + rows).joined(separator: "\n")
    let parsed = try FileParser.parse(Bytes(file.utf8), named: "a.csv")
    #expect(parsed.rows.map(\.viewings.count) == [3000])
    #expect(try await library.importing(file.utf8).counts == [0, 0, 1, 0])
    #expect(try await library.importing(file.utf8).counts == [0, 1, 0, 0])
    #expect(try await library.viewings(of: parsed.rows[0].item).count == 3000)
  }

  @Test func whatAnUndoneImportSaidDoesNotOutliveIt() async throws {
    for name in ["Garbled", "Stalker"] {
      try await library.store.apply(.undo)
      try await library.importing("Const,Title,Year,Directors\ntt0000009,\(name),1979,\(name) Maker".utf8)
    }
    try Files.removeFile(library.path)
    try await library.restore()
    #expect(try await library.all().map { [$0.item.name, $0.item.byline] } == [["Stalker", "Stalker Maker"]])
  }

  @Test func anotherWitnesssRatingThatComesAfterAGuessLeavesOneFilm() async throws {
    let header = "Date,Name,Year,Letterboxd URI"
    let row = "2022-01-01,Gift,2015,https://boxd.it/b"
    let files = ["watched.csv": "\(header)\n\(row)", "ratings.csv": "\(header),Rating\n\(row),5"]
    let archive = zipArchive(of: files.mapValues { Bytes($0.utf8) })
    for steps in [[("export.zip", archive)], files.sorted { $0.key > $1.key }.map { ($0.key, Bytes($0.value.utf8)) }] {
      let library = TestLibrary()
      try await library.importing("Const,Title,Year,Your Rating\ntt0000007,Gift,2015,2".utf8)
      var notes: [String] = []
      for (name, bytes) in steps { notes += try await library.importing(bytes, named: name).notes }
      #expect(try await library.ratings() == [2])
      #expect(notes.contains("“Gift” is rated 10 in the file. Your rating of 2 was kept."))
    }
  }

  @Test func theSameFileMakesTheSameRecordsInAnyLibrary() async throws {
    let other = TestLibrary()
    other.advance(days: 9)
    var ids: [[Int]] = []
    for each in [library, other] {
      try await each.importing("Title,Year,Your Rating,Watched Date\nHeat,1995,9,2020-01-01\nRan,1985,,".utf8)
      let database = try Database(path: each.path)
      ids.append(try RecordTable.all.flatMap { try database.all($0.selectSQL) { $0.integer(1) } })
    }
    #expect(ids[0] == ids[1] && ids[0].count == 6)
  }

  @Test func twinsAcrossTheFilesOfAZipStayApartWithTheirOwnDiaries() async throws {
    let header = "Date,Name,Year,Letterboxd URI"
    let files = [
      "watched.csv": "\(header)\n2021-01-01,Gift,2015,https://boxd.it/a\n2022-02-02,Gift,2015,https://boxd.it/b",
      "watchlist.csv": "\(header)\n2023-01-01,Gift,2015,https://boxd.it/c",
      "diary.csv": "\(header),Rating,Rewatch,Watched Date\n2022-02-02,Gift,2015,https://boxd.it/x,5,,2022-02-01",
    ]
    for _ in 0..<2 {
      try await library.importing(zipArchive(of: files.mapValues { Bytes($0.utf8) }), named: "export.zip")
    }
    let marks = try await library.all().map { "\($0.marks.watchedOn?.description ?? "-") \($0.marks.rating ?? 0)" }
    #expect(marks.sorted() == ["- 0", "2021-01-01 0", "2022-02-01 10"])
    #expect(try await library.names(Filter()) == ["Gift"])
  }

  @Test func aBareNameMeansTheOneSavedTitleThatHasIt() async throws {
    try await library.importing(list)
    #expect(try await library.importing("HEAT\nAlien".utf8).counts == [0, 1, 1, 0])
  }

  @Test func anIdThatNoServiceKnowsFallsBackToNameAndYear() async throws {
    let lookup = ScriptedLookup([item("tmdb:movie:7", "Ran", 1985)])
    #expect(
      try await library.importing("Const,Title,Year\ntt0000077,Ran,1985".utf8, lookup: lookup).counts == [1, 0, 0, 0])
  }

  @Test func aZipBringsTheWatchlistAndTheHistory() async throws {
    let header = "Date,Name,Year,Letterboxd URI"
    let files = [
      "watchlist.csv": "\(header)\n2024-01-01,Ran,1985,\n2024-01-02,Heat,1995,",
      "watched.csv": "\(header)\n2023-09-09,Heat,1995,\n2022-02-02,Alien,1979,",
      "ratings.csv": "\(header),Rating\n2023-10-10,Heat,1995,,4.5",
      "diary.csv": "\(header),Rating,Rewatch,Watched Date\n2023-09-09,Heat,1995,,2,,2001-01-01\n"
        + "2023-09-09,Heat,1995,,3,Yes,2010-01-01\n2023-09-09,,,,,,",
      "deleted/diary.csv": "\(header)\n2024-01-01,Gone,1985,", "profile.csv": "Name,Bio\nMe,Hello",
    ]
    let archive = zipArchive(of: files.mapValues { Bytes($0.utf8) })
    let report = try await library.importing(archive, named: "export.zip")
    #expect(
      report.counts == [0, 0, 3, 1] && report.skipped[0].file == "diary.csv" && report.skipped[0].place == .line(4))
    let marks = try await library.all().map(\.marks)
    #expect(marks.map(\.watchedOn) == [Day("2022-02-02"), Day("2010-01-01"), nil])
    #expect(marks.map(\.rating) == [nil, 9, nil])
    #expect(try await library.names(Filter()) == ["Heat", "Ran"])
    #expect(try await library.names(Filter(progress: .watched)) == ["Alien", "Heat"])

    let heat = try await library.all()[1].item
    #expect(try await library.viewings(of: heat) == ["2001-01-01", "2010-01-01"])
    try await library.store.toggleWatched(heat)
    try await library.importing(archive, named: "export.zip")
    #expect(try await library.names(Filter()) == ["Ran"])
  }

  @Test func badZipsAreRefused() throws {
    let swelling = zipArchive(of: [
      "diary.csv": Bytes(repeating: 65, count: 101 << 20), "watched.csv": Bytes(repeating: 65, count: 101 << 20),
    ])
    #expect(throws: FileError.tooLarge) { try FileParser.parse(swelling, named: "a.zip") }
    #expect(throws: FileError.noListsInArchive) {
      try FileParser.parse(zipArchive(of: ["a.xml": [65]]), named: "a.xlsx")
    }
    #expect(throws: FileError.brokenArchive("it is cut short or damaged")) {
      try FileParser.parse(Bytes(swelling.prefix(100)), named: "a.zip")
    }
  }
}
