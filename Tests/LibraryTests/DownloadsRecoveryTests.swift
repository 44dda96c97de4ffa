import Platform
import Testing

@testable import Catalog
@testable import Library

struct DownloadsRecoveryTests {
  let shelf = Shelf()
  let heat = Shelf.item("tmdb:movie:1", "Heat", 1995) { $0.picture = Shelf.poster("heat") }
  let alien = Shelf.item("tmdb:movie:2", "Alien", 1979)
  let nextSchema = Schema(steps: Schema.current.steps + ["CREATE TABLE notes (text TEXT)"])

  @Test func theDaysFirstChangeIsBackedUpWithoutPicturesAndFiveAreKept() async throws {
    try await shelf.downloads.save(heat)
    try await shelf.downloads.keep([1], as: Shelf.poster("heat"), for: heat.id)
    for day in 1...7 {
      shelf.advance(days: 1)
      for rating in [day, day + 1] { try await shelf.downloads.setRating(rating, for: heat) }
    }
    #expect(shelf.backups.map(\.serial) == [7, 6, 5, 4, 3])
    let backup = LibraryStore(path: try #require(try await shelf.downloads.check().latestBackup))
    #expect(try await backup.saved(heat.id)?.marks.rating == 7)
    #expect(try await backup.picture(Shelf.poster("heat")) == nil)
  }

  @Test(arguments: ["header", "pages", "cut", "emptied"])
  func aDamagedStoreIsKeptAndTheBackupOffered(damage: String) async throws {
    for item in [heat, alien] { try await shelf.reopened().save(item) }
    let whole = try shelf.contents()
    let damaged: Bytes =
      switch damage {
      case "header": Bytes(repeating: 7, count: 100) + whole.dropFirst(100)
      case "pages": whole.prefix(4096) + Bytes(repeating: 7, count: whole.count - 4096)
      case "cut": Bytes(whole.prefix(10_000))
      default: []
      }
    try Files.replace(shelf.path, with: damaged)
    let error = await Shelf.failure { try await shelf.downloads.setRating(3, for: heat) }
    #expect(error?.reason == .damaged && error?.description.contains("blossom restore") == true)
    #expect(await Shelf.failure { _ = try await shelf.downloads.check() } == error)
    #expect(try shelf.contents() == damaged)

    let sentence = try await shelf.downloads.restoreLatestBackup()
    let kept = "\(shelf.path).replaced-\(Day(localAt: shelf.now))"
    #expect(sentence.contains("1 item ") && sentence.contains(kept))
    #expect(try Files.read(kept, limit: 1 << 20) == damaged)
    #expect(try await shelf.names() == ["Heat"])
  }

  @Test func aRestorePassesOverADamagedBackupAndOtherProcessesFollow() async throws {
    for item in [heat, alien, Shelf.item("tmdb:movie:3", "Up")] {
      try await shelf.downloads.save(item)
      shelf.advance(days: 1)
    }
    try Files.replace(shelf.backups[0].path, with: Bytes(repeating: 7, count: 5000))
    _ = try await shelf.reopened().restoreLatestBackup()
    try await shelf.downloads.save(Shelf.item("tmdb:movie:4", "Ran"))
    #expect(try await shelf.reopened().check().items == 2)
    #expect(try await shelf.names() == ["Heat", "Ran"])
  }

  @Test func withNoBackupThereIsNothingToRestore() async throws {
    try await shelf.downloads.save(heat)
    #expect(await Shelf.failure { _ = try await shelf.downloads.restoreLatestBackup() }?.reason == .noBackup)
    #expect(try await shelf.names() == ["Heat"])
  }

  @Test func aMigrationIsBackedUpAndTheNewerStoreRefusedUntouched() async throws {
    try await shelf.downloads.save(heat)
    #expect(try await shelf.reopened(schema: nextSchema).check().items == 1)
    #expect(try await LibraryStore(path: #require(shelf.backups.first).path).count() == 1)
    let migrated = try shelf.contents()
    for older in [shelf.downloads, shelf.reopened()] {
      #expect(await Shelf.failure { try await older.save(alien) }?.reason == .newer)
      #expect(await Shelf.failure { _ = try await older.count() }?.reason == .newer)
    }
    #expect(try shelf.contents() == migrated)
  }

  @Test func aMigrationThatFailsChangesNothing() async throws {
    try await shelf.downloads.save(heat)
    let broken = shelf.reopened(schema: Schema(steps: Schema.current.steps + ["DELETE FROM entries", "NONSENSE"]))
    #expect(await Shelf.failure { _ = try await broken.count() } != nil)
    #expect(try await shelf.names() == ["Heat"])
  }

  @Test func aVersion1StoreOpensWhole() async throws {
    try Files.replace(shelf.path, with: [])
    try Database(path: shelf.path).execute(version1Store)
    let saved = try #require(try await shelf.downloads.saved(ItemID(.imdb, .movie, "tt0000001")))
    let added = Date(timeIntervalSince1970: 1_700_000_000)
    #expect(saved.marks == Marks(added: added, isWatched: true, watchedOn: Day("2023-01-02"), rating: 9))
    #expect(try await shelf.downloads.detail(of: saved.item)?.availability?.stream == ["Mubi"])
    #expect(try await shelf.downloads.picture(#require(saved.item.picture)) == [1, 2])
    #expect(try await shelf.names(Filter(services: ["MUBI"])) == ["Héat"])
    #expect(try await shelf.downloads.save(alien))
    #expect(try await shelf.downloads.check().items == 2)

    let fresh = Shelf()
    try await fresh.downloads.save(alien)
    let layouts = try [shelf, fresh].map {
      try Database(path: $0.path).all("SELECT sql FROM sqlite_master ORDER BY name") { $0.text(0).singleLine }
    }
    #expect(layouts[0] == layouts[1], "A released step has changed. Add a new one instead.")
  }

  @Test func aFullStoreSaysSoAndStaysWhole() async throws {
    try await shelf.downloads.save(heat)
    try await shelf.downloads.forbidGrowth()
    let long = Shelf.item("tmdb:movie:3", "Long") { $0.overview = String(repeating: "x", count: 50_000) }
    let error = await Shelf.failure { try await shelf.downloads.save(long) }
    #expect(error?.reason == .full && error?.description.contains("Free some space") == true)
    #expect(try await shelf.downloads.check().items == 1)
  }

  @Test(.enabled(if: geteuid() != 0, "Permissions do not bind root."), arguments: [true, false])
  func aReadOnlyFileOrFolderIsStillRead(isFolder: Bool) async throws {
    try await shelf.reopened().save(heat)
    let locked = isFolder ? Files.folder(of: shelf.path) : shelf.path
    chmod(locked, 0o500)
    #expect(try await shelf.names() == ["Heat"])
    #expect(await Shelf.failure { try await shelf.downloads.save(alien) }?.reason == .readOnly)
    #expect(try await shelf.importing("Up".utf8, dryRun: true).counts == [0, 0, 1, 0])
    chmod(locked, 0o700)
    #expect(try await shelf.downloads.save(alien))
  }
}

extension LibraryStore {
  fileprivate func forbidGrowth() throws {
    try file.write(.bookkeeping) { try $0.database.run("PRAGMA max_page_count = 1") }
  }
}
