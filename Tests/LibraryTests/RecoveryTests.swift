import Glibc
import Platform
import TestSupport
import Testing

@testable import Catalog
@testable import Library

struct RecoveryTests {
  let library = TestLibrary()
  let heat = item("tmdb:movie:1", "Heat", 1995) { $0.picture = poster("heat") }
  let alien = item("tmdb:movie:2", "Alien", 1979)
  var store: LibraryStore { library.store }

  @Test func theDaysFirstChangeIsBackedUpWithTheRecordsAlone() async throws {
    try await store.save(heat, detail: Detail(heat))
    await library.refresher(ScriptedLookup([heat])).complete(heat.id)
    for day in 1...2 {
      library.advance(days: 1)
      for rating in [day, day + 4] { try await store.rate(heat, rating) }
    }
    #expect(library.backups.map(\.serial) == [3, 2, 1])
    let backup = try Database(path: #require(library.backups.first).path, immutable: true)
    #expect(try backup.integer("SELECT value FROM ratings") == 5)
    for table in DerivedTables.all { #expect(try backup.integer("SELECT count(*) FROM \(table)") == 0) }
  }

  @Test func aDaysChangesAreBackedUpAfterwardsWithoutPushingOutOtherBackups() async throws {
    for film in manyFilms(9) {
      let command = library.reopened()
      try await command.save(film)
      #expect(await command.backUpChanges() == nil)
    }
    #expect(await store.restorePoints().map(\.counts?.items) == [9, 1])
    try await library.importing("Up (2009)".utf8)
    library.advance(days: 1)
    for film in [heat, alien] {
      try await store.save(film)
      _ = await store.backUpChanges()
    }
    #expect(await store.restorePoints().map(\.counts?.items) == [12, 10, 9, 1])
    try await store.use { $0.close() }
    try Files.replace(library.path, with: Bytes(repeating: 7, count: 8192))
    try await library.restore()
    #expect(try await store.count() == 12)
  }

  @Test func aLibraryThatWasOnlyReadIsNotBackedUp() async throws {
    for film in [heat, alien] { try await store.save(film) }
    let reader = library.reopened()
    _ = try await reader.count()
    #expect(await !reader.hasChangesToBackUp)
    #expect(await store.hasChangesToBackUp)
  }

  @Test func aBackupIsCountedAtTheMomentOfItsCopy() async throws {
    try await store.save(heat)
    let copy = try Database(path: "")
    var counted: Int?
    try copy.copy(from: Database(path: library.path), leavingEmpty: DerivedTables.all) {
      try library.execute("DELETE FROM listing")
      counted = try copy.integer("SELECT count(*) FROM source.listing")
    }
    #expect(counted == 1)
  }

  @Test func aStoreThatAnotherHostReachesHasNoWriteAheadLogOnEither() async throws {
    func journal() throws -> String? { try Database(path: library.path).first("PRAGMA journal_mode") { $0.text(0) } }
    var location = store.location
    location.isOnLocalDisk = { _ in true }
    let owner = LibraryStore(location, now: store.now)
    try await owner.save(heat)
    try await owner.use { $0.close() }
    #expect(try journal() == "wal")
    location.isOnLocalDisk = { _ in false }
    let guest = LibraryStore(location, now: store.now)
    try await guest.save(alien)
    #expect(try journal() == "delete")
    try await owner.rate(heat, 5)
    #expect(try journal() == "delete")
    #expect(try await guest.check().items == 2)
  }

  @Test func onlyAKnownFileSystemCountsAsLocal() {
    #expect(Files.isOnLocalDisk("/dev/shm"))
    #expect(!Files.isOnLocalDisk("/proc"))
  }

  @Test func backupsReachBackMonthsAndThinWithAge() throws {
    let start = try #require(Day("2024-01-01"))
    var kept: [Backups.Backup] = []
    for day in 0..<500 {
      kept = Backups.worthKeeping(among: [Backups.Backup(path: "", serial: day, day: start.adding(days: day))] + kept)
    }
    let ages = kept.map { 499 - $0.serial }
    #expect(ages.prefix(7) == [0, 1, 2, 3, 4, 5, 6] && ages.count < 27)
    #expect(try #require(ages.last) > 300 && zip(ages, ages.dropFirst()).allSatisfy { $1 - $0 <= 31 })
  }

  @Test func aBackupThatCannotBeMadeIsToldOfOnce() async throws {
    try Files.replace(library.folder + "/data/backups", with: [])
    #expect(try await store.apply(.save(heat, nil)).warning?.contains("no backup could be made") == true)
    #expect(try await store.apply(.save(alien, nil)).warning == nil)
    #expect(try await library.importing("Up".utf8).notes.contains { $0.contains("no backup could be made") })
  }

  @Test func aNewerStoreIsNotTakenForADamagedOne() async throws {
    try await library.reopened().save(heat)
    try library.execute("PRAGMA user_version = 99")
    #expect(try await store.planRestore().replacesNewerStore)
  }

  @Test func aFirstImportIsBackedUp() async throws {
    try await store.save(heat)
    try await library.importing("Up (2009)\nRan (1985)".utf8)
    let plan = try await store.planRestore()
    #expect(plan.source.counts?.items == 3 && !plan.shrinks)
    for _ in 0..<3 { try await library.importing("Up (2009)\nRan (1985)".utf8) }
    #expect(await store.restorePoints().map(\.counts?.items) == [3, 1])
  }

  @Test func aRestoreThatShrinksSaysSoAndCanBeReversedBothWays() async throws {
    try await store.save(heat)
    try await store.rate(alien, 7)
    let before = try await library.all()
    let plan = try await store.planRestore()
    #expect(plan.shrinks && plan.present == RecordCounts(items: 2, viewings: 0, ratings: 1))
    let result = try await store.restore(plan)
    #expect(try await library.names() == ["Heat"] && result.canBeUndone)
    #expect(try await store.apply(.undo).summary == "Undone: Restored the backup of \(library.today)")
    #expect(try await library.all() == before)
    try await store.apply(.redo)
    try await library.restore(from: result.keptPath)
    #expect(try await library.all() == before)
  }

  @Test func aChosenFileThatIsNoBackupIsNamedAndNothingChanges() async throws {
    try await store.save(heat)
    let before = try library.contents()
    for (path, cause) in [("nowhere", "no such file"), (try library.file("Heat,1995".utf8), "blossom import")] {
      let error = await storeFailure { try await library.restore(from: path) }
      #expect(error?.description.hasPrefix(path) == true && error?.description.contains(cause) == true)
    }
    #expect(try library.contents() == before)
    let name = try #require(library.backups[0].path.split(separator: "/").last)
    #expect(try await store.planRestore(from: String(name)).source.day == library.today)
  }

  @Test(arguments: ["header", "pages", "cut", "emptied"])
  func aDamagedStoreIsKeptAndTheBackupOffered(damage: String) async throws {
    for item in [heat, alien] { try await library.reopened().save(item) }
    let whole = try library.contents()
    let damaged: Bytes =
      switch damage {
      case "header": Bytes(repeating: 7, count: 100) + whole.dropFirst(100)
      case "pages": whole.prefix(4096) + Bytes(repeating: 7, count: whole.count - 4096)
      case "cut": Bytes(whole.prefix(10_000))
      default: []
      }
    try Files.replace(library.path, with: damaged)
    let error = await storeFailure { try await store.rate(heat, 3) }
    #expect(error?.reason == .damaged && error?.description.contains("blossom restore") == true)
    #expect(await storeFailure { _ = try await store.check() } == error)
    #expect(try library.contents() == damaged)
    let kept = try #require(try await library.restore().keptPath)
    #expect(try Files.read(kept, limit: 1 << 20) == damaged)
    #expect(try await library.names() == ["Heat"])
  }

  @Test func damageToTheCacheCostsNoRecord() async throws {
    try await library.reopened().save(heat, detail: Detail(heat))
    try await library.reopened().rate(alien, 6)
    let page = try #require(
      try Database(path: library.path).integer("SELECT rootpage FROM sqlite_master WHERE name = 'facts'"))
    let database = try Database(path: library.path)
    database.emptyLog()
    var damaged = try library.contents()
    damaged.replaceSubrange((page - 1) * 4096..<page * 4096, with: Bytes(repeating: 7, count: 4096))
    try Files.replace(library.path, with: damaged)
    #expect(await storeFailure { _ = try await library.all() }?.reason == .damaged)
    #expect(try await store.planRestore().isRepair)
    try await library.restore()
    #expect(try await library.ratings() == [0, 6])
  }

  @Test(arguments: [
    "UPDATE facts SET item = '{'; UPDATE details SET detail = x'00'", "DELETE FROM facts; DELETE FROM details",
    "UPDATE facts SET item = replace(item, 'tmdb', 'unknown')", "DROP TABLE facts", "DROP TABLE listing",
  ])
  func aCacheThatIsUnreadableOrGoneCostsNoRecordAndIsFetchedAgain(sql: String) async throws {
    try await library.reopened().save(heat, detail: Detail(heat))
    try await library.reopened().rate(heat, 6)
    try library.execute(sql)
    #expect(
      try await library.all().map { "\($0.item.id) \($0.item.name) \($0.marks.rating ?? 0)" } == ["tmdb:movie:1 Heat 6"]
    )
    _ = await library.refresher(ScriptedLookup([heat])).run()
    #expect(try await library.all().map(\.item) == [heat])
    #expect(try await store.answer(DetailQuery(heat)) != nil)
  }

  @Test func aRecordOfAnUnknownKindSurvivesChangesAndARestore() async throws {
    try await library.reopened().rate(heat, 6)
    try library.execute("UPDATE titles SET kind = 'opera', ids = 'stage:opera:1', status = 'shelved'; DROP TABLE state")
    let opera = try #require(try await library.all().first).item
    library.advance(days: 1)
    try await store.toggleWatched(opera)
    let lookup = ScriptedLookup([heat])
    _ = await library.refresher(lookup).run()
    #expect(lookup.takeRequests() == [])
    library.advance(days: 1)
    try await store.apply(.remove([opera]))
    try await library.restore()
    let kept = try Database(path: library.path).all("SELECT kind || ids || status FROM titles WHERE NOT deleted") {
      $0.text(0)
    }
    #expect(kept == ["operastage:opera:1shelved"])
  }

  @Test func aDeletedStoreIsDamageAndItsBackupsStay() async throws {
    try await store.save(heat)
    let backups = library.backups
    try Files.removeFile(library.path)
    for _ in 0..<6 {
      #expect(await storeFailure { _ = try await library.all() }?.reason == .missing)
      #expect(await storeFailure { try await store.save(alien) }?.reason == .missing)
      #expect(await storeFailure { try await library.importing("Up".utf8) }?.reason == .missing)
      library.advance(days: 1)
    }
    #expect(library.backups == backups && !Files.exists(library.path))
    try await library.restore()
    #expect(try await library.names() == ["Heat"])
  }

  @Test(arguments: ["data/downloads.sqlite", "data"])
  func aDanglingLinkIsDamageAndStaysALink(part: String) async throws {
    let link = "\(library.folder)/\(part)"
    try Files.makeFolder(Files.folder(of: link))
    symlink(library.folder + "/unmounted/store", link)
    #expect(await storeFailure { _ = try await library.all() }?.reason == .danglingLink(link))
    #expect(await storeFailure { try await store.save(alien) }?.reason == .danglingLink(link))
    #expect(await storeFailure { try await library.restore() }?.reason == .danglingLink(link))
    #expect(Files.danglingLink(in: library.path) == link)
  }

  @Test func aLinkedStoreIsRestoredWhereTheLinkLeads() async throws {
    try await library.reopened().save(heat)
    let real = library.folder + "/elsewhere.sqlite"
    try Files.replace(real, with: Bytes(repeating: 7, count: 5000))
    try Files.removeFile(library.path)
    symlink(real, library.path)
    try await library.restore()
    #expect(Files.realPath(of: library.path) == real)
    #expect(try await library.names() == ["Heat"])
  }

  @Test(arguments: [1, 400])
  func aStoreThatIsCopiedOverAnOpenOneTakesTheNextChangeAndStaysWhole(rows: Int) async throws {
    let other = TestLibrary()
    try await other.importing((0..<rows).map { "Other \($0)x" }.joined(separator: "\n").utf8)
    try await library.importing((0..<100).map { "Own \($0)x" }.joined(separator: "\n").utf8)
    try await store.save(heat)
    #expect(try await library.names(Filter(text: "own")).count == 100)
    let file = open(library.path, O_WRONLY | O_TRUNC)
    try Files.write(other.contents(), to: file)
    close(file)
    #expect(try await store.save(alien))
    #expect(try await library.names(Filter(text: "other")).count == rows)
    #expect(try await library.reopened().check().items == rows + 1)
  }

  @Test func aBackupThatIsPutInTheStoresPlaceByHandOpens() async throws {
    try await library.reopened().rate(heat, 6)
    try Files.replace(library.path, with: Files.read(library.backups[0].path, limit: 1 << 20))
    #expect(try await library.ratings() == [6])
    #expect(try await store.save(alien))
    #expect(try await store.planRestore().present?.items == 2)
  }

  @Test func aRestorePassesOverADamagedBackupAndOtherProcessesFollow() async throws {
    for item in [heat, alien, item("tmdb:movie:3", "Up")] {
      try await store.save(item)
      library.advance(days: 1)
    }
    try Files.replace(library.backups[0].path, with: Bytes(repeating: 7, count: 5000))
    #expect(await store.restorePoints().map(\.counts?.items) == [nil, 1])
    let other = library.reopened()
    _ = try await other.restore(other.planRestore())
    try await store.save(item("tmdb:movie:4", "Ran"))
    #expect(try await library.names() == ["Heat", "Ran"])
  }

  @Test func withNoBackupThereIsNothingToRestore() async throws {
    #expect(await storeFailure { try await library.restore() }?.reason == .noBackup)
  }

  @Test func aFullStoreSaysSoAndStaysWhole() async throws {
    try await store.save(heat)
    let long = item("tmdb:movie:3", "Long") { $0.overview = String(repeating: "x", count: 500_000) }
    let error = await storeFailure {
      try await store.write(.usersChange) { store in
        try store.database.run("PRAGMA max_page_count = 1")
        _ = try ChangeRecorder(store).make(.save(long, nil))
      }
    }
    #expect(error?.reason == .full && error?.description.contains("Free some space") == true)
    #expect(try await store.check().items == 1)
  }

  @Test(arguments: [true, false])
  func aReadOnlyFileOrFolderIsStillRead(isFolder: Bool) async throws {
    guard Permissions.bindThisProcess else {
      let run = try await Permissions.runBound(test: "RecoveryTests/aReadOnlyFileOrFolderIsStillRead")
      #expect(run.status == 0, "\(run.output)\(run.errors)")
      #expect((run.output + run.errors).contains("Test run with 1 test"))
      return
    }
    try await library.reopened().save(heat)
    let locked = isFolder ? Files.folder(of: library.path) : library.path
    chmod(locked, 0o500)
    #expect(try await library.names() == ["Heat"])
    #expect(await storeFailure { try await store.save(alien) }?.reason == .readOnly)
    #expect(try await library.importing("Up".utf8, dryRun: true).counts == [0, 0, 1, 0])
    chmod(locked, 0o700)
    #expect(try await store.save(alien))
  }
}
