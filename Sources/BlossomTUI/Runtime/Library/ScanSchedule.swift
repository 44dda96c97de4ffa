import Catalog
import Library
import Media
import Platform
import Settings

/// Keeps the shelf up to date while the app runs, and logs the plays that wait there.
@MainActor final class ScanSchedule {
  /// Lets the launch finish first.
  private static let firstWait: Duration = .seconds(1)
  /// Between scans it waits this many times as long as the last one took, within these bounds.
  private static let restFactor: Int = 200
  private static let shortestRest: Duration = .seconds(30)
  private static let longestRest: Duration = .seconds(900)

  private let keeper: FileKeeper
  private let time: TimeSource
  private let post: @Sendable (FilesEvent) -> Void
  private var scanning: Task<Void, Never>?
  private var watching: Task<Void, Never>?
  private var errands: [Int: Task<Void, Never>] = [:]
  private var lastErrand: Int = 0
  /// A trouble that comes back at every scan is told once.
  private var told: Set<String> = []
  private var isStopped: Bool = false

  init(keeper: FileKeeper, time: TimeSource, post: @escaping @Sendable (FilesEvent) -> Void) {
    self.keeper = keeper
    self.time = time
    self.post = post
  }

  var taskCount: Int { errands.count + (scanning == nil ? 0 : 1) }

  /// `onChange` is called after any Blossom has written to the shelf.
  func start(onChange: @escaping @MainActor () -> Void) {
    if keeper.hasPlaces || keeper.library.hasShelf { scan(after: Self.firstWait) }
    watching = Task { [changes = keeper.library.shelfChanges()] in
      for await _ in changes {
        post(.changed)
        onChange()
        // A command may have added the first folder.
        if scanning == nil { scan(after: Self.shortestRest) }
      }
    }
  }

  func stop() {
    isStopped = true
    for task in [scanning, watching].compactMap(\.self) + errands.values { task.cancel() }
  }

  /// For the user's own refresh, which tells of troubles again.
  func scanNow() {
    guard scanning != nil else { return }
    told = []
    scan(after: .zero)
  }

  /// For videos that have come from another machine, and are to be matched.
  func scanSoon() { scan(after: .zero) }

  /// `typed` is a path as the user gave it, from their home folder.
  func add(folder typed: String) {
    let home: String = Environment.home(in: keeper.environment)
    let path: String = typed.absolutePath(from: home, home: home)
    run { [self] in
      do {
        let report: FileKeeper.ScanReport = try await keeper.scan(FileKeeper.ScanRequest(adding: [path]))
        post(.added(path, report))
        scan(after: .zero)
      } catch {
        post(.trouble("\(error)"))
      }
    }
  }

  /// After the user has said something of their files, a show's episodes may be needed, and a play may be ready.
  func follow(_ change: FileChange) {
    run { [self] in
      if case .match(let lot, _) = change {
        // The next scan tries again, and says why if that fails too.
        _ = try? await keeper.matcher.run(forVideo: lot.videos.first?.key)
        post(.changed)
      }
      told = []
      await logWaitingPlays()
    }
  }

  private func run(_ errand: @escaping @MainActor () async -> Void) {
    guard !isStopped else { return }
    lastErrand += 1
    errands[lastErrand] = Task { [serial = lastErrand] in
      await errand()
      errands[serial] = nil
    }
  }

  private func scan(after delay: Duration) {
    guard !isStopped else { return }
    scanning?.cancel()
    scanning = Task {
      var wait: Duration = delay
      while true {
        // A sleep fails only when it is cancelled.
        if wait > .zero { try? await time.sleep(wait) }
        guard !Task.isCancelled else { return }
        wait = await scanOnce()
      }
    }
  }

  /// Returns how long to wait before the next.
  private func scanOnce() async -> Duration {
    var rest: Duration = Self.shortestRest
    do {
      let start = time.now()
      if let report = try await keeper.catchUp() {
        let took: Duration = .seconds(time.now().timeIntervalSince(start))
        rest = (took * Self.restFactor).clamped(Self.shortestRest, Self.longestRest)
        if let loss = report.loss { post(.trouble(loss)) }
        if report.tally != ScanTally() { post(.changed) }
      }
      await logWaitingPlays()
      try await match()
    } catch {
      if !Task.isCancelled { tell("\(error)") }
    }
    return rest
  }

  /// If the services can't be reached, the screens say so already.
  private func match() async throws {
    let hasAsked = Locked(false)
    let note: @Sendable (String) -> Void = { [post] activity in
      hasAsked.withLock { $0 = true }
      post(.activity(activity))
    }
    defer {
      if hasAsked.withLock({ $0 }) { post(.activity(nil)) }
    }
    try await keeper.matcher.run { done, total in
      note("Matching \(done) of \(total)")
    } describing: { done, total in
      note("Filling in \(done) of \(total)")
    }
    if hasAsked.withLock({ $0 }) { await logWaitingPlays() }
  }

  private func logWaitingPlays() async {
    for news in await keeper.library.logWaitingPlays(within: .seconds(5)) where !Task.isCancelled {
      if case .trouble(let words) = news { tell(words) } else { post(.played(news)) }
    }
  }

  private func tell(_ trouble: String) {
    if told.insert(trouble).inserted { post(.trouble(trouble)) }
  }
}
