import Catalog
import Library
import Platform
import Terminal
import TestSupport

@testable import BlossomTUI

/// The app without a terminal: real state, real worker and real SQLite, with fake services and a clock of its own.
final class Story {
  let services = FakeServices()
  let folder: ScratchFolder
  let worker: Worker
  var state: AppState
  /// Effects other than changes to Downloads, which are carried out.
  var effects: [Effect] = []
  /// Jobs that this says yes to stay unanswered.
  var isHeld: (Job) -> Bool = { _ in false }
  private let clock: Locked<Date>
  private var timers: [BlossomTUI.Timer: Date] = [:]

  static var start: Date { (Day("2026-03-10")?.localStart ?? .distantPast) + 12 * 3600 }

  init(
    _ size: Size = Size(80, 24), config: String = "{}", secrets: [Keys.Secret] = Keys.Secret.allCases,
    source: SourceChoice = .auto, lastSearch: LastSearch = LastSearch(), dashboard: [Listing]? = nil,
    sharing folder: ScratchFolder? = nil, prepare: (FakeServices) -> Void = { _ in }
  ) async throws {
    let (clock, folder) = (Locked(Self.start), try folder ?? ScratchFolder())
    let config = Config(file: try SettingsFile(bytes: Bytes(config.utf8), path: "config.json"))
    let downloads = LibraryStore(path: folder["downloads.sqlite"], now: { clock.withLock { $0 } })
    var setup = CatalogClient.Setup()
    (setup.keys, setup.transport, setup.source) = (services.keys(with: secrets), services, source)
    setup.streamingServices = config.services
    setup.use(downloads)
    setup.disk = DiskCache(folder: folder["cache"])
    setup.time = TimeSource(now: { clock.withLock { $0 } }, sleep: { _ in })
    (self.clock, self.folder) = (clock, folder)
    worker = Worker(catalog: CatalogClient(setup), downloads: downloads)
    let terminal = Capabilities(depth: .direct, pictures: PictureFormat(kind: .blocks, depth: .direct))
    let context = Context(
      config: config, catalog: worker.catalog, size: size, capabilities: terminal, now: Self.start, seed: 7)
    state = AppState(
      context, lastSearch: lastSearch, dashboard: dashboard.map { DashboardScreen($0, interval: 900, context) })
    prepare(services)
    await settle()
  }

  var now: Date { clock.withLock { $0 } }
  var lines: [String] { state.view().frame.lines }
  var text: String { lines.joined(separator: "\n") }
  var selected: String? { state.screen.pick?.item.name }

  func shows(_ part: String) -> Bool { text.contains(part) }

  func press(_ keys: Key..., times: Int = 1) async {
    for _ in 0..<times {
      for key in keys { await send(.input(.key(key))) }
    }
  }

  func type(_ text: String) async {
    for character in text { await press(.character(character)) }
  }

  /// Clicks the first place where the screen has this text.
  func click(_ part: String) async {
    guard let y = lines.firstIndex(where: { $0.contains(part) }), let range = lines[y].firstRange(of: part) else {
      return
    }
    await send(.input(.click(x: lines[y][..<range.lowerBound].columns, y: y)))
  }

  func send(_ event: Event) async {
    await take(event)
    await settle()
  }

  func advance(seconds: Double) async {
    clock.withLock { $0 += seconds }
    for (timer, due) in timers where due <= now { await take(.reply(.timer(timer))) }
    await settle()
  }

  /// Answers every job but timers and held ones, until none is left.
  func settle() async {
    while let job = state.jobs.first(where: { !$0.isTimer && !isHeld($0) }) {
      for event in await answers(to: job) { await take(event) }
    }
    await take(await worker.marks(of: state.view().items, version: state.context.version))
    let wanted = state.jobs.compactMap { job -> BlossomTUI.Timer? in
      if case .timer(let timer) = job { timer } else { nil }
    }
    timers = Dictionary(
      uniqueKeysWithValues: wanted.map { ($0, timers[$0] ?? now + worker.duration(of: $0) / .seconds(1)) })
  }

  func answers(to job: Job) async -> [Event] {
    let early = Locked<[Event]>([])
    let last = await worker.perform(job) { reply in early.withLock { $0.append(.reply(reply)) } }
    return early.withLock { $0 } + [last].compactMap { $0 }
  }

  /// One event and the changes to Downloads that it asks for, without answering any job.
  func take(_ event: Event) async {
    for effect in state.update(event, at: now) {
      guard case .change(let change) = effect else {
        effects.append(effect)
        continue
      }
      await take(await worker.apply(change))
      await take(.reply(.downloadsChanged))
    }
  }

  var played: [PlayRequest] { effects.compactMap { if case .play(let request) = $0 { request } else { nil } } }
}

extension Job {
  var isTimer: Bool { if case .timer = self { true } else { false } }

  var listing: Listing? { if case .page(let request) = self { request.listing } else { nil } }
}
