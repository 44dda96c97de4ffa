import Catalog
import Formats
import Library
import Platform
import Settings
import Terminal
import TestSupport
import Testing

@testable import BlossomTUI

/// The real runtime and the real store, with a fake terminal, fake services and a clock that the story moves.
/// Each step returns once the app is idle: all that is still under way waits for the clock or a held request.
@MainActor final class Story {
  nonisolated static var start: Date { (Day("2026-03-10")?.localStart ?? .distantPast) + 12 * 3600 }

  let services = FakeServices()
  let clock = ManualClock(Story.start)
  let folder: ScratchFolder
  let host: FakeHost
  /// The same file as the app's, opened as another process would.
  let library: LibraryStore
  private let runtime: Runtime
  private let running: Task<Void, any Error>
  private var lock: StoreLock?

  /// `titles` are imported before the app starts.
  init(
    _ size: Size = Size(80, 24), config: String = "{}", secrets: [Keys.Secret] = Keys.Secret.allCases,
    source: SourceChoice = .auto, isOffline: Bool = false, pictures: PictureProtocol = .none,
    layout: GridLayout? = .posters, lastSearch: LastSearch = LastSearch(), dashboard: [String]? = nil,
    titles: [String] = [], startingAfter seconds: TimeInterval = 0,
    sharing shared: ScratchFolder? = nil, prepare: (FakeServices) -> Void = { _ in }
  ) async throws {
    clock.advance(seconds: seconds)
    folder = try shared ?? ScratchFolder()
    host = FakeHost(size: size, pictures: pictures)
    library = LibraryStore(path: folder["downloads.sqlite"], now: clock.time.now)
    try await Self.importTitles(titles, into: library, from: folder)
    prepare(services)

    let config = Config(file: try SettingsFile(path: folder.write(config, to: "config.json"), mustExist: true))
    let ownLibrary = LibraryStore(path: folder["downloads.sqlite"], now: clock.time.now)
    var setup = CatalogClient.Setup()
    let keys = try folder.write(FakeServices.keysJSON(origin: FakeServices.origin, with: secrets), to: "keys.json")
    setup.keys = try Keys(file: SettingsFile(path: keys, mustExist: true), environment: [:])
    setup.transport = services
    setup.source = source
    setup.isOffline = isOffline
    setup.use(ownLibrary)
    setup.disk = DiskCache(folder: folder["cache"])
    // The services' rates and retries take no time.
    setup.time = TimeSource(now: clock.time.now, sleep: { _ in })
    // Whatever is typed as a folder, no host is dialled.
    try Files.makeRunnable(folder.write("#!/bin/sh\nexit 255\n", to: "bin/ssh"))
    var app = App(
      config: config, catalog: CatalogClient(setup), library: ownLibrary,
      environment: ["HOME": folder.path, "PATH": folder["bin"] + ":/usr/bin:/bin"], warnings: config.warnings)
    app.workingFolder = folder.path
    lastSearch.write(to: app.lastSearchPath)
    if let layout { LastView(layout: layout, wasOfferedKey: true).write(to: app.lastViewPath) }

    var start = Start.tab(.home)
    if let dashboard { start = .dashboard(try dashboard.map { try #require(ListChoice(name: $0)) }, refresh: 900) }
    let runtime = Runtime(app, start: start, host: host, time: clock.time, seed: 7)
    self.runtime = runtime
    running = Task { try await runtime.run() }
    try await waitUntil("the first frame") { host.frame != nil }
    await settle()
  }

  deinit {
    // A request that stayed held would keep its task alive, which the address sanitizer reports as a leak.
    services.releaseAll()
    Task { @MainActor [host] in host.onTerminalEvents?([.closed]) }
  }

  // MARK: What shows

  var state: AppState { runtime.state }
  var lines: [String] { host.frame?.lines ?? [] }
  var text: String { lines.joined(separator: "\n") }
  var selected: String? { state.screen.pick?.item.name }
  var hasOpenPage: Bool { state.navigation.hasOpenPage }
  var savedCount: Int? { state.context.library.status?.total }

  func shows(_ part: String) -> Bool { text.contains(part) }

  /// What the store holds, by name.
  func saved() async throws -> [String: Marks] {
    let window = try await library.answer(WindowQuery(Filter(progress: .all)))
    return Dictionary(window.items.map { ($0.item.name, $0.marks) }) { first, _ in first }
  }

  /// The diary, newest first, such as `2026-03-10 Amber Street S1 E1–2 ♥8 A note`.
  func diary() async throws -> [String] {
    try await library.answer(DiaryQuery()).lines.map { line in
      let details = line.viewings.last?.details
      let parts = [
        line.day?.description ?? "unknown", line.saved.item.name, line.viewings.episodeRun,
        details?.rating.map { "♥\($0)" }, details?.note,
      ]
      return parts.compactMap(\.self).joined(separator: " ")
    }
  }

  // MARK: What the user does

  func press(_ keys: Key..., times: Int = 1) async {
    for _ in 0..<times {
      for key in keys { await send(.input(.key(key))) }
    }
  }

  func type(_ text: String) async {
    for character in text { await press(.character(character)) }
  }

  /// Clicks the first place where the screen has this text.
  func click(_ part: String, sourceLocation: SourceLocation = #_sourceLocation) async throws {
    let line = lines.firstIndex { $0.contains(part) }
    let y = try #require(line, "No \"\(part)\" to click in:\n\(text)", sourceLocation: sourceLocation)
    let range = try #require(lines[y].firstRange(of: part))
    let x = lines[y][..<range.lowerBound].columns
    try #require(state.view().target(x: x, y: y) != nil, "\"\(part)\" takes no click", sourceLocation: sourceLocation)
    await send(.input(.click(x: x, y: y)))
  }

  func send(_ event: TerminalEvent) async {
    sendAtOnce([event])
    await settle()
  }

  /// Nothing is answered between these events, or before this returns.
  func sendAtOnce(_ events: [TerminalEvent]) { host.onTerminalEvents?(events) }

  // MARK: What happens around the app

  func advance(seconds: Double) async {
    clock.advance(seconds: seconds)
    await settle()
  }

  func hear(_ event: PlaybackEvent) async {
    host.onPlaybackEvent?(event)
    await settle()
  }

  func importElsewhere(_ titles: [String]) async throws {
    try await Self.importTitles(titles, into: library, from: folder)
  }

  /// While the store is locked, the app counts as idle with changes waiting.
  func lockStore() async throws { lock = try await StoreLock(path: folder["downloads.sqlite"]) }

  func unlockStore() async throws {
    try await lock.take()?.release()
    await settle()
  }

  /// For what another process brings about, which the app hears of in its own time.
  func wait(until holds: @autoclosure () -> Bool) async throws {
    try await waitUntil("the story's condition holds, with:\n\(text)", within: .seconds(30)) { holds() }
    await settle()
  }

  /// Waits for the app to end, and gives what it could not save.
  func end() async -> String? {
    guard case .failure(let error) = await running.result else { return nil }
    return "\(error)"
  }

  func settle() async {
    do { try await waitUntil("the app is idle, with:\n\(text)") { isIdle } } catch { Issue.record(error) }
  }

  private var isIdle: Bool {
    guard !host.isClosed else { return true }
    var lockedOut = lock == nil ? 0 : runtime.library.queue.count
    // One change waits for the held request, and the rest for that change.
    if lock == nil && state.context.library.isFetching && !services.held.isEmpty {
      lockedOut = max(0, runtime.library.queue.count - 1)
    }
    return runtime.taskCount <= clock.waits.count + services.held.count + lockedOut
  }

  private static func importTitles(_ titles: [String], into library: LibraryStore, from folder: ScratchFolder)
    async throws
  {
    guard !titles.isEmpty else { return }
    let file = try folder.write(titles.joined(separator: "\n"), to: "titles.txt")
    _ = try await Importer(library: library, lookup: nil).run(ImportBatch(contentsOf: file), dryRun: false) { _ in }
  }
}
