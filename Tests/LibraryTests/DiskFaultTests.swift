import Platform
import Testing

@testable import Catalog
@testable import Formats
@testable import Library

struct DiskFaultTests {
  private let disk: FaultyDisk

  init() throws { disk = try FaultyDisk() }

  /// Fails each disk operation of `story` in turn, and then lets `check` look at what is left.
  private func sweep(
    _ fault: FaultyDisk.Fault, prepare: (TestLibrary) async throws -> Void = { _ in },
    story: (TestLibrary, LibraryStore) async throws -> Void, check: (TestLibrary, Comment) async throws -> Void
  ) async throws {
    for operations in 0... {
      let library = TestLibrary()
      try await prepare(library)
      disk.fail(fault, after: operations)
      let faulty = library.reopened(vfs: disk.name)
      let error = await storeFailure { try await story(library, faulty) }
      let wasFaultless = !disk.repair()
      let place: Comment = "operation \(operations)"
      switch error?.reason {
      case nil: break
      case .full where fault == .full, .failed where fault == .once: break
      default: Issue.record("Operation \(operations) failed with \(String(describing: error))")
      }
      try await check(library, place)
      _ = try await library.store.check()
      for backup in library.backups { try Database(path: backup.path, immutable: true).checkIntegrity() }
      if wasFaultless { break }
    }
  }

  @Test(arguments: [false, true]) func aSyncOnAFullDiskLeavesBothLibrariesWhole(isFarEndFull: Bool) async throws {
    var failures: Set<String> = []
    for operations in stride(from: 0, to: 1000, by: 7) {
      let two = try TwoLibraries()
      try await two.laptop.store.rate(item("tmdb:movie:1", "Heat", 1995), 8)
      try await two.server.store.rate(item("tmdb:movie:2", "Ran", 1985), 6)
      disk.fail(.full, after: operations)
      let near = two.laptop.reopened(vfs: isFarEndFull ? nil : disk.name)
      let far = two.server.reopened(vfs: isFarEndFull ? disk.name : nil)
      do { _ = try await HostSync(library: near, channel: Wire(to: far), host: "server").run(SyncOptions()) } catch {
        failures.insert(String(error.description.prefix { $0 != "," }))
      }
      let wasFaultless = !disk.repair()
      #expect([[8], [6, 8]].contains(try await two.laptop.ratings()))
      #expect([[6], [6, 8]].contains(try await two.server.ratings()))
      try await two.sync()
      #expect(try await two.both { try await $0.ratings() } == [6, 8])
      if wasFaultless { break }
    }
    #expect(failures == [isFarEndFull ? "On server: The disk is full" : "The disk is full"])
  }

  @Test(arguments: FaultyDisk.Fault.allCases)
  func everyChangeIsWholeOrAbsentAndAnImportSaysWhich(fault: FaultyDisk.Fault) async throws {
    let heat = item("tmdb:movie:1", "Heat", 1995)
    let states = [[], ["Heat"], [], ["Heat"], ["Heat", "Ran", "Up"]]
    var confirmed = 0
    var failedSteps: Set<Int> = []
    try await sweep(fault) { library, store in
      confirmed = 0
      for change in [Change.save(heat, Detail(heat)), .remove([heat]), .undo] {
        try await store.apply(change)
        confirmed += 1
      }
      let list = try library.file("Ran (1985)\nUp (2009)".utf8)
      do {
        _ = try await Importer(library: store, lookup: nil).run(ImportBatch(contentsOf: list), dryRun: false) { _ in }
      } catch ImportError.unfinished {}
      confirmed += 1
    } check: { library, place in
      // A change whose last sync failed may or may not be there, but never in part.
      let names = try await library.names()
      #expect(states[confirmed...].prefix(2).contains(names), place)
      failedSteps.insert(confirmed)
    }
    #expect(failedSteps == [0, 1, 2, 3, 4])
  }

  @Test(arguments: FaultyDisk.Fault.allCases)
  func markingASeasonKeepsTheShowItsEpisodesAndEveryViewingOrNone(fault: FaultyDisk.Fault) async throws {
    let guide = EpisodeGuide(source: .tmdb, episodes: TestShow.usualEpisodes, hasEnded: false)
    var outcomes: Set<[Int]> = []
    try await sweep(fault) {
      try await $0.store.save(item("tmdb:movie:1", "Heat"))
    } story: { library, store in
      try await store.apply(
        .viewing(Subject(TestShow(in: library).title, .season(1), episodes: .given(guide)), .toggle))
    } check: { library, _ in
      let database = try Database(path: library.path)
      let tables = ["titles", "viewings", "episodes", "shows", "diary", "changes"]
      outcomes.insert(try tables.compactMap { try database.integer("SELECT count(*) FROM \($0)") })
    }
    #expect(outcomes == [[1, 0, 0, 0, 0, 1], [2, 3, 7, 1, 1, 2]])
  }

  @Test(arguments: FaultyDisk.Fault.allCases)
  func aMigrationFromVersion2LeavesOneFormatOrTheOtherIntact(fault: FaultyDisk.Fault) async throws {
    var formats: Set<Int?> = []
    try await sweep(fault) {
      try $0.writeVersion2Store()
    } story: { _, store in
      try await store.apply(.history(HistoryStep(.undo, number: 99)))
    } check: { library, place in
      formats.insert(try Database(path: library.path).integer("PRAGMA user_version"))
      #expect(try await library.ratings() == [0, 9], place)
      #expect(try await library.store.answer(ChangesQuery()).count == 6, place)
    }
    #expect(formats == [2, 3])
  }

  @Test(arguments: FaultyDisk.Fault.allCases)
  func aMigrationLeavesOneFormatOrTheOtherIntact(fault: FaultyDisk.Fault) async throws {
    var formats: Set<Int?> = []
    try await sweep(fault) {
      try $0.writeVersion1Store()
    } story: { _, store in
      try await store.apply(.undo)
    } check: { library, place in
      formats.insert(try Database(path: library.path).integer("PRAGMA user_version"))
      let saved = try await library.all()
      #expect(saved.map(\.marks.rating) == [9], place)
      #expect(
        try await library.store.answer(PictureQuery(picture: #require(saved.first?.item.picture))) == [1, 2], place)
    }
    #expect(formats == [1, 3])
  }

  @Test func aDiskThatFillsDuringALongImportLeavesNoRowIn() async throws {
    let library = TestLibrary()
    try await library.store.save(item("tmdb:movie:1", "Heat"))
    let list = try library.file((0..<3000).map { "Film \($0)x" }.joined(separator: "\n").utf8)
    disk.fail(.full, after: 300)
    let importer = Importer(library: library.reopened(vfs: disk.name), lookup: nil)
    await #expect(throws: ImportError.store(StoreError(reason: .full, path: library.path))) {
      try await importer.run(ImportBatch(contentsOf: list), dryRun: false) { _ in }
    }
    #expect(try await library.names() == ["Heat"])
  }
}
