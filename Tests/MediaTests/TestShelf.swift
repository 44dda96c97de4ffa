import Catalog
import Library
import Media
import Platform
import Settings
import TestSupport
import Testing

/// A user with one folder of videos, the real store and shelf, and fake services.
final class TestShelf {
  let home: ScratchFolder
  let services: FakeServices
  let clock = ManualClock((Day("2026-03-10")?.localStart ?? .distantPast) + 20 * 3600)
  let library: LibraryStore
  let catalog: CatalogClient
  let keeper: FileKeeper
  private var lastSize = 100

  /// Each video gets a size of its own. With a `server`, all goes to that through the real libcurl.
  init(_ videos: [String] = [], server: LoopbackServer? = nil) throws {
    home = try ScratchFolder()
    services = server?.services ?? FakeServices()
    library = LibraryStore(path: home["data/downloads.sqlite"], now: clock.time.now)
    var setup = CatalogClient.Setup()
    setup.keys = services.keys
    if let server {
      let file = try SettingsFile(path: home.write(server.keysJSON, to: "keys.json"), mustExist: true)
      setup.keys = try Keys(file: file, environment: [:])
    } else {
      setup.transport = services
    }
    setup.time = TimeSource(now: clock.time.now, sleep: { _ in })
    catalog = CatalogClient(setup)
    let settings = try SettingsFile(path: home.write(#"{"folders": ["~/Videos"]}"#, to: "config.json"), mustExist: true)
    keeper = FileKeeper(
      library: library, catalog: catalog, config: Config(file: settings), environment: ["HOME": home.path])
    for video in videos { try add(video) }
  }

  static func film(_ number: Int) -> Item {
    Item(id: ItemID(.tmdb, .movie, "10000\(number)"), name: Invented.name("Harbour", number), year: 2020 - number)
  }

  static func show(_ number: Int) -> Item {
    Item(id: ItemID(.tmdb, .tv, "10000\(number)"), name: Invented.name("Street", number), year: 2020 - number)
  }

  subscript(path: String) -> String { home["Videos/" + path] }

  func add(_ video: String) throws {
    lastSize += 1
    try home.write(String(repeating: "x", count: lastSize), to: "Videos/" + video)
  }

  func shell(_ line: String) async throws {
    let finished = try await Program(["bash", "-ec", line], in: home.path).finish()
    try #require(finished.status == 0, "\(finished.errors)")
  }

  @discardableResult
  func scan(_ request: FileKeeper.ScanRequest = FileKeeper.ScanRequest()) async throws -> FileKeeper.ScanReport {
    let report = try await keeper.scan(request)
    try await keeper.matcher.run()
    return report
  }

  func names(_ chosen: Filter, where text: String = "") async throws -> [String] {
    var filter = chosen
    filter.terms = FilterTerms(text, hasFolders: true)
    return try await library.answer(WindowQuery(filter)).items.map(\.item.name)
  }

  func owned(_ item: Item) async throws -> OwnedTitle? { try await library.answer(OwnedQuery([item]))[item.id] }

  func file(_ path: String) async throws -> ShelvedFile {
    try #require(try await library.answer(FileQuery(.path(self[path]))))
  }

  @discardableResult
  func change(_ path: String, _ change: (VideoLot) -> FileChange) async throws -> Receipt {
    let lot = try #require(try await library.answer(VideosQuery(at: self[path])).first)
    let receipt = try await library.apply(.files(change(lot)))
    try await keeper.matcher.run()
    return receipt
  }

  func leave(_ path: String, at position: Int) async throws {
    let now = clock.time.now()
    let point = ResumePoint(position: position, length: 6000, played: position, began: now, ended: now)
    try await library.keep(point, forVideo: file(path).video.key, announcing: false)
  }

  /// As the player does when a file has been played to its end.
  func finish(_ path: String, id: Int = .random(in: 0 ... .max)) async throws {
    try await library.keepPlay(id, ofVideo: file(path).video.key, began: clock.time.now(), isSeen: true)
    await log()
  }

  func log() async { _ = await library.logWaitingPlays(within: .seconds(60)) }

  /// Newest first.
  func diary() async throws -> [String] {
    try await library.answer(DiaryQuery()).lines.flatMap { line in
      line.viewings.reversed().map { viewing in
        [viewing.details.day?.description, line.saved.item.name, viewing.episode?.description].compactMap(\.self)
          .joined(separator: " ")
      }
    }
  }
}

func sync(_ one: TestShelf, _ other: TestShelf, through folder: ScratchFolder) async throws {
  for shelf in [one, other, one, other] {
    _ = try await FolderSync(library: shelf.library, folder: folder.path).run(SyncOptions())
  }
}
