import Catalog
import Formats
import Library
import Platform
import TestSupport
import Testing

@testable import BlossomTUI

@MainActor struct LibraryControllerTests {
  @Test func changesDuringARefreshAreToldAtMostFourTimesASecond() async throws {
    let folder = try ScratchFolder()
    let services = FakeServices()
    let clock = ManualClock(Story.start)
    let library = LibraryStore(path: folder["downloads.sqlite"], now: clock.time.now)
    let titles = try folder.write("Amber Street", to: "titles.txt")
    _ = try await Importer(library: library, lookup: nil).run(ImportBatch(contentsOf: titles), dryRun: false) { _ in }
    var setup = CatalogClient.Setup()
    setup.keys = services.keys
    setup.transport = services
    setup.time = clock.time
    services.hold()

    let told = Locked<[Date]>([])
    let backend = Backend(catalog: CatalogClient(setup), library: library, time: clock.time)
    let controller = LibraryController(backend: backend) { event in
      if case .libraryChanged = event { told.withLock { $0.append(clock.now) } }
    }
    controller.schedule?.runNow()
    try await waitUntil("the refresh waits for its service") { !services.held.isEmpty }
    controller.watch {}
    // The watch begins in its own time, so it may miss the first announcements.
    try await waitUntil("the first change is told") {
      FileWatch.announce(folder["downloads.sqlite"])
      return clock.waits.contains(0.25)
    }
    #expect(told.withLock { $0 } == [Story.start])

    // Once a second watch has heard of the change, the controller's has had its chance to.
    var witness = library.changes().makeAsyncIterator()
    FileWatch.announce(folder["downloads.sqlite"])
    await witness.next()
    #expect(told.withLock { $0 } == [Story.start])

    clock.advance(seconds: 0.25)
    try await waitUntil("the next pause begins") { clock.waits.contains(0.25) }
    #expect(told.withLock { $0 } == [Story.start, Story.start + 0.25])
    try await controller.finish(host: FakeHost(size: .init(80, 24), pictures: .none))
  }

  @Test func anOwnChangeIsToldOnlyByItsReceipt() async throws {
    let folder = try ScratchFolder()
    let clock = ManualClock(Story.start)
    let path = folder["downloads.sqlite"]
    let library = LibraryStore(path: path, now: clock.time.now)
    let other = LibraryStore(path: path, now: clock.time.now)
    let film = Item(id: ItemID(.tmdb, .movie, "1"), name: "Amber Street")
    try await other.apply(.save(film, nil))
    var setup = CatalogClient.Setup()
    setup.isOffline = true
    let counts = Locked((heard: 0, told: 0, receipts: 0))
    let backend = Backend(catalog: CatalogClient(setup), library: library, time: clock.time)
    let controller = LibraryController(backend: backend) { event in
      if case .libraryChanged = event { counts.withLock { $0.told += 1 } }
      if case .changeFinished = event { counts.withLock { $0.receipts += 1 } }
    }
    controller.watch { counts.withLock { $0.heard += 1 } }
    // The watch begins in its own time, so it may miss the first changes.
    var made = 0
    while counts.withLock({ $0.heard }) == 0 {
      made += 1
      controller.apply(.rate([film], 1 + made % 2))
      try await waitUntil("the change is made") { counts.withLock { $0.receipts } == made }
    }
    #expect(counts.withLock { $0.told } == 0)

    try await other.apply(.rate([film], 9))
    try await waitUntil("the other's change is told") { counts.withLock { $0.told } > 0 }
    try await controller.finish(host: FakeHost(size: .init(80, 24), pictures: .none))
  }
}
