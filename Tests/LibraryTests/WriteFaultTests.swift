import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

private let heat = item("tmdb:movie:1", "Heat", 1995)
private let ran = item("tmdb:movie:2", "Ran", 1985)
private let alien = item("tmdb:movie:3", "Alien", 1979) { $0.picture = poster("alien") }
private let dark = item("tmdb:tv:1", "Dark", 2020)
private let pier = item("tmdb:tv:2", "Pier", 2018)

/// Every sort of write, with each of its disk operations failing in turn, in a library that has some of everything.
struct WriteFaultTests {
  /// One for each case of `Change`, and for each way of changing a viewing or a list that writes differently.
  enum ChangeKind: CaseIterable {
    case add, remove, toggleWatched, markWatched, rate, log, unwatch, editViewings, deleteViewings, setStatus
    case putOnList, moveOnList, renameList, deleteList, match, merge, dismiss, undo, redo, takeOffToWatch
    case deleteLines, noteOnList, setOrder
  }

  enum SyncRole: CaseIterable { case client, server, folder }

  private struct Interrupted: Error {}
  private struct BackupWarning: Error {}

  private let library = TestLibrary()
  private let imported: Item

  init() async throws {
    let show = TestShow(in: library, dark)
    try await library.importing("Name,Year,Rating10,Watched Date\nThe wet one,1999,7,2021-02-03".utf8)
    imported = try #require(await library.all().first).item
    try await show.list()
    try await show.toggle(.season(1))
    try await library.store.apply(.add([Addition(heat), Addition(ran)], list: "Best"))
    try await library.store.apply(.viewing(Subject(heat), .log(ViewingDetails(day: nil, rating: 8, note: "Long."))))
    try await library.store.rate(ran, 6)
    try await library.store.apply(.undo)
  }

  // MARK: Changes

  private func change(_ kind: ChangeKind) async throws -> Change {
    let viewing = try #require(await library.store.answer(HistoryQuery(heat)).viewings.first)
    let details = ViewingDetails(day: library.today, rating: 9, note: "Two\nlines")
    return switch kind {
    case .add: .add([Addition(alien, Detail(alien)), Addition(pier)], list: "New")
    case .remove: .remove([heat, dark])
    case .takeOffToWatch: .takeOffToWatch([ran])
    case .toggleWatched: .toggleWatched([ran, alien])
    case .markWatched: .markWatched([Subject(ran), Subject(dark, .next)])
    case .rate: .rate([heat, dark, alien], 3)
    case .log: .viewing(Subject(dark, .upTo(2, 2)), .log(details))
    case .unwatch: .viewing(Subject(dark, .season(1)), .unwatch(on: nil))
    case .editViewings: .editViewings(heat, [viewing.key], from: viewing.details, to: details)
    case .deleteViewings: .deleteViewings(heat, [viewing.key])
    case .setStatus: .setStatus(dark, .rewatching)
    case .putOnList: .list("Worst", .toggle([heat, alien]))
    case .moveOnList: .list("Best", .move(heat, .later))
    case .noteOnList: .list("Best", .note(heat, "For a wet day."))
    case .deleteLines: .deleteLines([DiaryLineKey(heat, [viewing.key])])
    case .renameList: .list("Best", .rename(to: "Good"))
    case .deleteList: .list("Best", .delete)
    case .match: .match(imported, to: Addition(alien))
    case .merge: .match(imported, to: Addition(heat))
    case .setOrder:
      .setOrder(
        Subject(dark), EpisodeOrder(id: "d", name: "Discs", seasons: [["tmdb:episode:1-2", "tmdb:episode:1-1"]]))
    case .dismiss: .dismiss([alien, pier])
    case .undo: .undo
    case .redo: .redo
    }
  }

  /// All changes share their way to the disk, so `DiskFaultTests` fills it for only a few.
  @Test(arguments: ChangeKind.allCases) func aChangeIsWholeOrAbsent(kind: ChangeKind) async throws {
    let change = try await change(kind)
    try await DiskSweep(original: library) { _, store in try await store.apply(change) }.expectAllOrNothing(.once)
  }

  // MARK: Backups

  @Test(arguments: FaultyDisk.Fault.allCases)
  func theDaysBackupIsWholeOrItsFailureIsToldAndNoOlderOneGoes(fault: FaultyDisk.Fault) async throws {
    library.advance(days: 1)
    let earlier = library.backups.map(\.serial)
    let sweep = DiskSweep(original: library) { _, store in
      if try await store.apply(.rate([ran], 2)).warning != nil { throw BackupWarning() }
    }
    let counts = try await sweep.faultless { try #require(await $0.store.restorePoints().first?.counts) }
    var warnings = 0
    try await sweep.forEachFault(fault) { attempt in
      let backups = attempt.library.backups
      try #require(backups.map(\.serial).suffix(earlier.count) == earlier, attempt.place)
      if backups.count > earlier.count {
        try #require(await attempt.library.store.restorePoints().first?.counts == counts, attempt.place)
      } else {
        try #require(attempt.failure != nil, attempt.place)
      }
      guard attempt.failure is BackupWarning else { return }
      warnings += 1
      try #require(await attempt.library.marks(of: ran)?.rating == 2, attempt.place)
    }
    // A disk that stays full refuses the change too.
    #expect(warnings > 0 || fault == .full)
  }

  @Test(arguments: FaultyDisk.Fault.allCases) func aRestoreIsWholeOrAbsent(fault: FaultyDisk.Fault) async throws {
    let sweep = DiskSweep(original: library) { library, store in
      _ = try await store.restore(library.store.planRestore())
    }
    try await sweep.expectAllOrNothing(fault)
  }

  @Test(arguments: FaultyDisk.Fault.allCases)
  func aDamagedStoreIsReplacedWholeOrLeftForTheNextTry(fault: FaultyDisk.Fault) async throws {
    let damage = Bytes(repeating: 7, count: 8192)
    try await library.store.use { $0.close() }
    try Files.replace(library.path, with: damage)
    let sweep = DiskSweep(original: library) { _, store in _ = try await store.restore(store.planRestore()) }
    let restored = try await sweep.faultless { try await $0.store.snapshot() }
    try await sweep.forEachFault(fault) { attempt in
      if attempt.failure != nil {
        try #require(attempt.library.contents() == damage, attempt.place)
        try await sweep.run(on: attempt.library)
      }
      try #require(await attempt.library.store.snapshot() == restored, attempt.place)
    }
  }

  // MARK: Imports and refreshing

  private static func lookup() -> ScriptedLookup {
    let lookup = ScriptedLookup([heat, ran, alien, dark, pier])
    let guide = EpisodeGuide(source: .tmdb, episodes: TestShow.usualEpisodes, hasEnded: false)
    let episode = FoundEpisode(show: pier.id, episode: EpisodeReference(season: 1, number: 2))
    lookup.state.withLock {
      $0.guides = ["Dark": guide, "Pier": guide]
      $0.otherNames = [ran.id.key: "Chaos"]
      $0.votes = [ran.id.key: 900]
      $0.episodes = ["tt0000011": episode]
    }
    return lookup
  }

  /// One row joins a saved film, one needs matching, and one is an episode whose show must be found.
  @Test(arguments: FaultyDisk.Fault.allCases)
  func anImportSaysHowFarItGotAndAnotherTryFinishesIt(fault: FaultyDisk.Fault) async throws {
    let rows = """
      Const,Your Rating,Date Rated,Title,Title Type,Year
      tt0000001,4,2021-01-01,Ran,Movie,1985
      tt0000002,5,2021-01-02,Alien,Movie,1979
      tt0000011,6,2021-01-03,Any name,TV Episode,2020
      """
    let file = try library.file(rows.utf8)
    let sweep = DiskSweep(original: library) { _, store in
      let importer = Importer(library: store, lookup: Self.lookup(), pause: { _ in })
      _ = try await importer.run(ImportBatch(contentsOf: file), dryRun: false) { _ in }
    }
    let before = try await library.recordsAndHistory()
    let finished = try await sweep.faultless { try await $0.exported(.csv).text }
    try #require(finished.contains("Pier"))
    var unfinished = 0
    try await sweep.forEachFault(fault) { attempt in
      let library = attempt.library
      let hasRows = try await Set(library.ratings()).isSuperset(of: [4, 5])
      switch attempt.failure as? ImportError {
      case .unfinished:
        unfinished += 1
        try #require(hasRows, attempt.place)
      case .store where !hasRows: try #require(await library.recordsAndHistory() == before, attempt.place)
      default: break
      }
      if attempt.failure != nil { try await sweep.run(on: library) }
      try #require(await library.exported(.csv).text == finished, attempt.place)
    }
    #expect(unfinished > 0)
  }

  /// It matches one imported title, joins another to a saved one, and keeps details, episodes and a picture.
  @Test(arguments: FaultyDisk.Fault.allCases)
  func aRefreshLosesNothingAndTheNextOneFinishesIt(fault: FaultyDisk.Fault) async throws {
    let library = TestLibrary()
    try await library.importing("Name,Year,Rating10\nAlien,1979,5\nChaos,1985,7".utf8)
    try await library.store.rate(dark, 6)
    try await library.store.save(ran)
    // Only the service knows that Chaos is Ran, so the refresh is what joins them.
    try #require(await library.store.count() == 4)
    let sweep = DiskSweep(original: library) { _, store in
      let refresher = Refresher(library: store, lookup: Self.lookup(), isPicture: { _ in true }, pause: { _ in })
      if await refresher.run() == .interrupted { throw Interrupted() }
    }
    let finished = try await sweep.faultless { try await $0.all() }
    try #require(finished.count == 3)
    try #require(Set(finished.map(\.item.id)) == [alien.id, dark.id, ran.id])
    try #require(finished.first { $0.item.id == ran.id }?.marks.rating == 7)
    try #require(finished.compactMap(\.marks.show?.aired) == [5])
    try await sweep.forEachFault(fault) { attempt in
      let library = attempt.library
      try #require(await library.ratings().filter { $0 > 0 } == [5, 6, 7], attempt.place)
      if attempt.failure != nil { try await sweep.run(on: library) }
      try #require(await library.all() == finished, attempt.place)
      try #require(await library.store.answer(StatusQuery()).toFillIn == 0, attempt.place)
    }
  }

  // MARK: Syncing

  @Test(arguments: SyncRole.allCases, FaultyDisk.Fault.allCases)
  func aSyncIsWholeOrAbsent(role: SyncRole, fault: FaultyDisk.Fault) async throws {
    let other = try await library.copy()
    other.advance(days: 0.01)
    try await other.store.apply(.remove([ran]))
    try await other.store.apply(.list("Best", .toggle([alien])))
    try await other.store.apply(other.editing(note: "From afar."))
    try Files.makeFolder(library.folder + "/shared")
    _ = try await FolderSync(library: other.store, folder: library.folder + "/shared").run(SyncOptions())
    try await library.store.rate(dark, 9)

    let sweep = DiskSweep(original: library) { library, store in
      guard role != .folder else {
        _ = try await FolderSync(library: store, folder: library.folder + "/shared").run(SyncOptions())
        return
      }
      let peer = try await other.copy()
      defer { withExtendedLifetime(peer) {} }
      let client = role == .client ? store : peer.store
      let server = role == .client ? peer.store : store
      _ = try await HostSync(library: client, channel: Wire(to: server), host: "server").run(SyncOptions())
    }
    let before = try await library.store.snapshot()
    let after = try await sweep.faultless { try await $0.store.snapshot() }
    try #require(before != after)
    try await sweep.forEachFault(fault) { attempt in
      let library = attempt.library
      let found = try await library.store.snapshot()
      guard found != after else { return }
      try #require(found == before && attempt.failure != nil, attempt.place)
      try await sweep.run(on: library)
      try #require(await library.store.snapshot() == after, attempt.place)
    }
  }
}
