import Platform
import Testing

@testable import Catalog
@testable import Library

/// A play is written to two files, the shelf and the store, so a fault may come between them.
struct ShelfFaultTests {
  private let library = TestLibrary()
  private let video: Int

  init() async throws {
    let found = FoundVideo(name: "a.mkv", size: 5, modified: 5, reading: item("local:movie:a", "A"), home: "/films")
    video = try await library.store.addVisitor(found, inFolder: "/films")
    try await Self.match(to: item("tmdb:movie:1", "Heat", 1995), in: library)
    try await library.store.keepPlay(1, ofVideo: video, began: library.now, isSeen: true)
  }

  private static func match(to film: Item, in library: TestLibrary) async throws {
    let lot = try #require(try await library.store.answer(VideosQuery(at: "/films/a.mkv")).first)
    try await library.store.apply(.files(.match(lot, to: film)))
  }

  private static func catchUp(_ store: LibraryStore) async throws {
    for play in try await store.waitingPlays() { _ = try await store.log(play) }
    _ = try await store.moveMisfiledViewings()
  }

  private func expectOneViewing(of name: String, despite fault: FaultyDisk.Fault) async throws {
    let sweep = DiskSweep(original: library) { _, store in try await Self.catchUp(store) }
    try await sweep.forEachFault(fault) { attempt in
      try await Self.catchUp(attempt.library.store)
      let lines = try await attempt.library.store.answer(DiaryQuery()).lines
      try #require(lines.flatMap { line in line.viewings.map { _ in line.saved.item.name } } == [name], attempt.place)
      try #require(try await attempt.library.store.waitingPlays().isEmpty, attempt.place)
      try await Self.match(to: item("tmdb:movie:3", "Up", 2009), in: attempt.library)
      try await Self.catchUp(attempt.library.store)
      try #require(
        try await attempt.library.store.answer(DiaryQuery()).lines.map(\.saved.item.name) == ["Up"], attempt.place)
    }
  }

  @Test(arguments: FaultyDisk.Fault.allCases) func aPlayIsLoggedOnceAtTheNextTry(fault: FaultyDisk.Fault) async throws {
    try await expectOneViewing(of: "Heat", despite: fault)
  }

  @Test(arguments: FaultyDisk.Fault.allCases)
  func aViewingFollowsItsCorrectionAtTheNextTry(fault: FaultyDisk.Fault) async throws {
    try await Self.catchUp(library.store)
    try await Self.match(to: item("tmdb:movie:2", "Ran", 1985), in: library)
    try await expectOneViewing(of: "Ran", despite: fault)
  }
}
