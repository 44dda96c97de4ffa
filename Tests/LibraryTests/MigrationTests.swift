import Platform
import TestSupport
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct MigrationTests {
  let library = TestLibrary()
  let alien = item("tmdb:movie:2", "Alien", 1979)
  let nextSchema = Schema(migrations: Schema.current.migrations + [{ try $0.execute("CREATE TABLE more (a)") }])
  var store: LibraryStore { library.store }

  @Test func aVersion1StoreOpensWhole() async throws {
    try library.writeVersion1Store()
    let saved = try #require(try await store.saved(ItemID(.imdb, .movie, "tt0000001")))
    let added = Date(timeIntervalSince1970: 1_700_000_000)
    var marks = Marks(added: added, isWatched: true, watchedOn: Day("2023-01-02"), rating: 9, isToWatch: true)
    marks.viewings = 1
    #expect(saved.marks == marks)
    #expect(try await store.answer(DetailQuery(saved.item))?.availability?.stream == ["Mubi"])
    #expect(try await store.answer(PictureQuery(picture: #require(saved.item.picture))) == [1, 2])
    #expect(try await library.names(Filter(text: "on:MUBI")) == ["Héat"])
    #expect(try await store.save(alien))
    #expect(try await store.check().items == 2)
    #expect(try Database(path: library.path).all("PRAGMA foreign_key_check") { $0.text(0) } == [])
  }

  @Test func aVersion2StoreOpensWholeWithItsHistory() async throws {
    try library.writeVersion2Store()
    library.clock.withLock { $0 = Date(timeIntervalSince1970: 1_798_800_000) }
    #expect(try await library.names() == ["Low Ferry", "Tin Orchard"])
    #expect(try await library.names(Filter(list: "Autumn")) == ["Low Ferry"])
    #expect(try await library.notes() == ["Saw it twice"])
    #expect(try await store.answer(ChangesQuery()).map(\.isUndone) == [true, false, false, false, false, false])
    #expect(try await store.apply(.redo).summary == "Redone: Rated Low Ferry 3/10")
    try await store.apply(.history(HistoryStep(.undo, number: 4)))
    #expect(try await library.notes() == ["Taken back", "Saw it twice"])
    #expect(try await library.ratings() == [3, 9])
    #expect(try Database(path: library.backups.last?.path ?? "", immutable: true).integer("PRAGMA user_version") == 2)
  }

  @Test func theBackupFromBeforeAnUpgradeOutlastsLaterOnes() async throws {
    try library.writeVersion2Store()
    for number in 1...7 { try await library.importing("Film \(number)x".utf8) }
    #expect(library.backups.map(\.kind).suffix(2) == [.ordinary, .beforeUpgrade])
  }

  @Test func theReleasedSecondMigrationIsUnchanged() throws {
    try library.writeVersion2Store()
    let fresh = try Database(path: "")
    for migration in Schema.current.migrations.prefix(2) { try migration(fresh) }
    let names = (RecordTable.all.map(\.name) + ["field_times", "clock"]).map { "'\($0)'" }.joined(separator: ", ")
    let layouts = try [fresh, Database(path: library.path)].map {
      try $0.all("SELECT sql FROM sqlite_master WHERE name IN (\(names)) ORDER BY name") { $0.text(0).singleLine }
    }
    #expect(layouts[0] == layouts[1], "Add a new migration instead.")
  }

  @Test func aDryRunDoesNotUpgradeTheFarStore() async throws {
    let two = try TwoLibraries()
    try two.server.writeVersion2Store()
    let before = try two.server.contents()
    #expect(try await two.sync(.dryRun).came.titleCount == 2)
    #expect(try two.server.contents() == before)
  }

  @Test func aMigrationGivesTheSameIDsOnEveryMachineAndInEveryRelease() async throws {
    try library.writeVersion1Store()
    let ids = try await store.read { store in
      try RecordTable.all.flatMap { try store.database.all($0.selectSQL) { $0.integer(1) } }
    }
    #expect(ids == [8873965975417220120, 1, 4546964020695214749, 5824400235099691903, -1761117270070750073])
  }

  @Test func theReleasedMigrationIsUnchanged() throws {
    try library.writeVersion1Store()
    let fresh = try Database(path: "")
    try Migration1.run(on: fresh)
    let layouts = try [fresh, Database(path: library.path)].map {
      try $0.all("SELECT sql FROM sqlite_master ORDER BY name") { $0.text(0).singleLine }
    }
    #expect(layouts[0] == layouts[1], "Add a new migration instead.")
  }

  @Test func everyFieldOfARecordIsAColumn() async throws {
    try await store.save(alien)
    for table in RecordTable.all {
      let columns = try Database(path: library.path).all("SELECT name FROM pragma_table_info(?)", table.name) {
        $0.text(0)
      }
      #expect(columns.filter { !["title", "id", "created", "changed", "deleted"].contains($0) } == table.columns)
    }
  }

  @Test(arguments: [
    #"{"id":"trakt:movie:5","name":"Odd","overview":"","genres":[],"aliases":[]}"#,
    #"{"id":"tmdb:podcast:5","name":"Odd","overview":"","genres":[],"aliases":[]}"#,
    #"{"id":"tmdb:movie:5","name":"Odd","overview":"","genres":[],"aliases":["trakt:movie:5"]}"#, "{\"cut sho",
  ])
  func aRowThatCannotBeReadKeepsItsMarksAndCostsNoOther(json: String) async throws {
    try library.writeVersion1Store()
    try library.execute(
      """
      INSERT INTO entries VALUES (2, 1700000001, 1, '2020-02-02', 4, 0);
      INSERT INTO items VALUES (2, 'movie', 'odd', '', 2001, 1700000001, 4, 2, NULL, 0, 0, 0, '\(json)');
      INSERT INTO details VALUES (2, 1700000000, NULL, NULL, '\(json)');
      """)
    let odd = try #require(try await library.all().last)
    #expect(odd.item.name.lowercased() == "odd" && odd.item.year == 2001)
    #expect(odd.marks.rating == 4 && odd.marks.watchedOn == Day("2020-02-02"))
    #expect(try await store.check().items == 2)
    try await store.rate(odd.item, 5)
    #expect(try await library.ratings() == [5, 9])

    let exported = try await library.exported(.json).text
    #expect(exported.contains("trakt:movie:5") == json.contains("trakt"))
    let other = TestLibrary()
    try await other.importing(exported.utf8)
    #expect(try await other.exported(.json).text == exported)
  }

  @Test func aMigrationIsBackedUpInTheOldFormatUnderANameThatTheOldBlossomPassesOver() async throws {
    try library.writeVersion1Store()
    try Files.replace(library.folder + "/data/backups/downloads.sqlite.7.2023-01-01", with: library.contents())
    _ = try await store.count()
    #expect(library.backups.map(\.serial) == [8, 7] && library.backups.allSatisfy { $0.path.hasSuffix(".backup") })
    #expect(try Database(path: library.backups[0].path, immutable: true).integer("PRAGMA user_version") == 1)
    let counts = RecordCounts(items: 1, viewings: 1, ratings: 1)
    #expect(await store.restorePoints().map(\.counts) == [counts, counts])
  }

  @Test(arguments: [false, true])
  func aBackupInTheOldFormatCanBeRestored(isStoreGone: Bool) async throws {
    try library.writeVersion1Store()
    let before = try await library.all()
    let old = try #require(library.backups.first).path
    try await store.apply(.remove(before.map(\.item)))
    try await store.save(alien)
    if isStoreGone { try Files.removeFile(library.path) }
    try await library.restore(from: old)
    let after = try await library.all()
    #expect(after.map(\.item) == before.map(\.item) && after.map(\.marks) == before.map(\.marks))
  }

  @Test func anOlderBlossomThatIsStillRunningIsRefusedAndWritesNothing() async throws {
    try await store.save(alien)
    #expect(try await library.reopened(schema: nextSchema).check().items == 1)
    let migrated = try library.contents()
    for older in [store, library.reopened()] {
      #expect(await storeFailure { try await older.rate(alien, 3) }?.reason == .newer)
      #expect(await storeFailure { _ = try await older.count() }?.reason == .newer)
    }
    #expect(try library.contents() == migrated)
  }

  @Test func aMigrationThatFailsChangesNothing() async throws {
    try await store.save(alien)
    let broken = Schema(migrations: Schema.current.migrations + [{ try $0.execute("DELETE FROM titles; NONSENSE") }])
    #expect(await storeFailure { _ = try await library.reopened(schema: broken).count() } != nil)
    #expect(try await library.names() == ["Alien"])
  }
}

extension TestLibrary {
  func writeVersion2Store() throws {
    try Files.replace(path, with: [])
    try execute("PRAGMA journal_mode = WAL;" + version2Store)
  }

  func writeVersion1Store() throws {
    try Files.replace(path, with: [])
    try execute("PRAGMA journal_mode = WAL;" + version1Store)
  }
}
