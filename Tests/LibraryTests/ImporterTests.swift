import CArchive
import Platform
import Testing

@testable import Catalog
@testable import Library

struct ImporterTests {
  let shelf = Shelf()
  let lookup = ScriptedLookup([
    Shelf.item("tmdb:movie:1", "Heat", 1995) { $0.aliases = [ItemID(.imdb, .movie, "tt0000001")] },
    Shelf.item("tmdb:movie:2", "Romeo & Juliet", 1997), Shelf.item("tmdb:movie:3", "Twin", 2000),
    Shelf.item("tmdb:movie:4", "Twin", 2000), Shelf.item("tmdb:tv:5", "Chernobyl", 2019),
  ])
  let list = "Name,Year\nHeat,1995\nRomeo and Juliet,1996\nTwin,2000\nChernobyl,2019\nUnknown,1950\nheat,1995\n,1\n"
    .utf8

  func zip(_ files: [String: Bytes]) -> Bytes {
    let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 20)
    let size = UnsafeMutablePointer<Int>.allocate(capacity: 1)
    defer {
      buffer.deallocate()
      size.deallocate()
    }
    let archive = archive_write_new()
    archive_write_set_format_zip(archive)
    archive_write_open_memory(archive, buffer.baseAddress, buffer.count, size)
    for (path, contents) in files {
      let entry = archive_entry_new()
      archive_entry_set_pathname(entry, path)
      archive_entry_set_filetype(entry, 0o100_000)
      archive_write_header(archive, entry)
      archive_write_data(archive, contents, contents.count)
      archive_entry_free(entry)
    }
    archive_write_free(archive)
    return Bytes(buffer.prefix(size.pointee))
  }

  @Test func matchesWithoutGuessingAndASecondRunAddsNothing() async throws {
    #expect(try await shelf.importing(list, lookup: lookup).counts == [3, 1, 2, 1])
    let first = try await shelf.all()
    #expect(first.map(\.item.id.source) == [.tmdb, .tmdb, .tmdb, .local, .local])
    #expect(lookup.state.withLock { $0.waited } > .zero)
    #expect(try await shelf.importing(list).counts == [0, 6, 0, 1])
    #expect(try await shelf.importing(list, lookup: lookup).counts == [0, 6, 0, 1])
    #expect(try await shelf.all() == first)
    for _ in 0..<5 { try await shelf.importing(list) }
    #expect((1...2).contains(shelf.backups.count))
  }

  @Test func aDryRunCountsTheSameAndChangesNothing() async throws {
    #expect(try await shelf.importing(list, lookup: lookup, dryRun: true).counts == [3, 1, 2, 1])
    #expect(!Files.exists(Files.folder(of: shelf.path)))
    try await shelf.downloads.save(Shelf.item("starter:movie:heat", "Heat", 1995))
    let before = try shelf.contents()
    #expect(try await shelf.importing(list, dryRun: true).counts == [0, 2, 4, 1])
    #expect(try shelf.contents() == before && shelf.backups.isEmpty)
  }

  @Test func anOutageKeepsTheRowsAndUpkeepMatchesThemWithoutDuplicates() async throws {
    lookup.state.withLock { $0.failure = .unreachable }
    let report = try await shelf.importing(list, lookup: lookup)
    #expect(report.counts == [0, 1, 5, 1] && report.notes.contains { $0.hasPrefix("Can't reach") })
    #expect(lookup.takeRequests().count == 1)
    try await shelf.importing("Const,Title,Year,Your Rating\ntt0000001,Fuego,1995,9".utf8)
    try await shelf.downloads.save(Shelf.item("tmdb:movie:2", "Romeo & Juliet", 1997))
    lookup.state.withLock { $0.failure = nil }
    await shelf.upkeep(lookup).run()
    #expect(try await shelf.names() == ["Chernobyl", "Heat", "Romeo & Juliet", "Twin", "Unknown"])
    #expect(try await shelf.downloads.saved(ItemID(.tmdb, .movie, "1"))?.marks.rating == 9)
  }

  @Test func anInterruptedRunCanBeRunAgain() async throws {
    let importer = Importer(downloads: shelf.downloads, lookup: lookup, pause: { _ in throw CancellationError() })
    let path = try shelf.file(list)
    let seen = Locked([[Int]]())
    await #expect(throws: ImportError.interrupted) {
      try await importer.run(path: path, dryRun: false) { done, total in seen.withLock { $0.append([done, total]) } }
    }
    #expect(seen.withLock { $0 } == [[0, 6], [1, 6]])
    #expect(try await shelf.importing(list, lookup: lookup).counts == [2, 2, 2, 1])
  }

  @Test func aBareNameMeansTheOneSavedTitleThatHasIt() async throws {
    try await shelf.importing(list)
    #expect(try await shelf.importing("HEAT\nAlien".utf8).counts == [0, 1, 1, 0])
  }

  @Test func aRowThatFitsTwoTitlesIsNeverTakenForTheSavedOne() async throws {
    let twins = [Shelf.item("tmdb:movie:8", "Gift", 2015), Shelf.item("tmdb:movie:9", "Gift", 2015)]
    try await shelf.downloads.save(twins[0])
    for file in ["Title,Your Rating\nGift,2", "Title,Year,Your Rating\nGift,2015,3"] {
      #expect(try await shelf.importing(file.utf8, lookup: ScriptedLookup(twins)).counts == [0, 0, 1, 0])
    }
    #expect(try await shelf.downloads.save(twins[1]))
    #expect(try await shelf.downloads.marks(for: twins).values.map(\.rating) == [nil, nil])
  }

  @Test func twoFilmsOfOneNameAndYearKeepTheirOwnRatings() async throws {
    let file =
      "Date,Name,Year,Letterboxd URI,Rating\n2024-01-01,Gift,2015,https://boxd.it/a,1\n2024-01-01,Gift,2015,https://boxd.it/b,5"
    #expect(try await shelf.importing(file.utf8).counts == [0, 0, 2, 0])
    #expect(try await shelf.importing(file.utf8).counts == [0, 2, 0, 0])
    #expect(Set(try await shelf.all().map(\.marks.rating)) == [2, 10])
  }

  @Test func anIdThatNoServiceKnowsFallsBackToNameAndYear() async throws {
    let lookup = ScriptedLookup([Shelf.item("tmdb:movie:7", "Ran", 1985)])
    #expect(
      try await shelf.importing("Const,Title,Year\ntt0000077,Ran,1985".utf8, lookup: lookup).counts == [1, 0, 0, 0])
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
    let archive = zip(files.mapValues { Bytes($0.utf8) })
    let report = try await shelf.importing(archive, named: "export.zip")
    #expect(report.counts == [0, 4, 3, 1] && report.skipped[0].file == "diary.csv" && report.skipped[0].line == 4)
    let marks = try await shelf.all().map(\.marks)
    #expect(marks.map(\.watchedOn) == [Day("2022-02-02"), Day("2010-01-01"), nil])
    #expect(marks.map(\.rating) == [nil, 9, nil])
    #expect(try await shelf.names(Filter()) == ["Heat", "Ran"])
    #expect(try await shelf.names(Filter(progress: .watched)) == ["Alien", "Heat"])

    try await shelf.downloads.setWatched(Day("2025-01-01"), for: shelf.all()[1].item)
    try await shelf.importing(archive, named: "export.zip")
    #expect(try await shelf.names(Filter()) == ["Ran"])
  }

  @Test func badZipsAreRefused() throws {
    let swelling = zip([
      "diary.csv": Bytes(repeating: 65, count: 30 << 20), "watched.csv": Bytes(repeating: 65, count: 30 << 20),
    ])
    #expect(throws: ImportError.tooLarge) { try ImportFile.parse(swelling, named: "a.zip") }
    #expect(throws: ImportError.noListsInArchive) { try ImportFile.parse(zip(["a.xml": [65]]), named: "a.xlsx") }
    #expect(throws: ImportError.brokenArchive("it is cut short or damaged")) {
      try ImportFile.parse(Bytes(swelling.prefix(100)), named: "a.zip")
    }
  }
}
