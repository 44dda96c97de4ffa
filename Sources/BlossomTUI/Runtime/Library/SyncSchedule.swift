import Library
import Platform
import Settings

/// Decides when the library is synced. One sync runs at a time, and between two there is one timer.
@MainActor final class SyncSchedule {
  private enum Phase {
    case waiting(until: Date, Task<Void, any Error>)
    case running(Task<Void, Never>, isAskedAgain: Bool)
    case stopped
  }

  /// Lets a burst of changes end, and the launch finish, before a sync begins.
  private static let settlingTime: TimeInterval = 1
  /// For what changes at the far end of ssh, which nothing here would tell of.
  private static let interval: TimeInterval = 15 * 60
  private static let firstRetry: TimeInterval = 15

  private let time: TimeSource
  private let library: LibraryStore
  private let sync: @MainActor (SyncTarget) async -> SyncOutcome
  private let report: (SyncOutcome) -> Void
  /// Nil while it is stopped.
  private(set) var target: SyncTarget?
  private var phase: Phase = .stopped
  private var watching: Task<Void, Never>?
  /// The library's clock as the last sync began.
  private var syncedClock: Int?
  /// The wait that followed the last sync, if that failed.
  private var retryWait: TimeInterval?

  init(
    time: TimeSource, library: LibraryStore, sync: @escaping @MainActor (SyncTarget) async -> SyncOutcome,
    report: @escaping (SyncOutcome) -> Void
  ) {
    self.time = time
    self.library = library
    self.sync = sync
    self.report = report
  }

  var taskCount: Int {
    if case .stopped = phase { 0 } else { 1 }
  }

  func start(with target: SyncTarget) {
    self.target = target
    retryWait = nil
    wait(Self.settlingTime)
    guard case .folder(let folder) = target else { return }
    watching = Task {
      for await _ in FolderSync.arrivals(in: folder) { run(within: Self.settlingTime) }
    }
  }

  func runNow() { run(within: 0) }

  /// Details and pictures are written to the library too, but only records travel.
  /// After a failure it waits longer, so that an evening of changes does not look like an attack to a server.
  func noteLibraryChange() async {
    guard target != nil, await hasUnsyncedChanges() else { return }
    run(within: retryWait == nil ? Self.settlingTime : Self.firstRetry)
  }

  /// Ends any sync that is under way. Returns whether the library may hold changes that have not gone out.
  func stop() async -> Bool {
    let earlier = phase
    phase = .stopped
    target = nil
    watching?.cancel()
    switch earlier {
    case .stopped: return false
    case .running(let task, _):
      task.cancel()
      return true
    case .waiting(_, let timer):
      timer.cancel()
      return await hasUnsyncedChanges() || retryWait != nil
    }
  }

  private func hasUnsyncedChanges() async -> Bool {
    guard let clock = await readClock() else { return true }
    return clock != syncedClock
  }

  /// Nil if the store can't be read. A sync is then tried, and says why it fails.
  private func readClock() async -> Int? { try? await library.answer(ClockQuery()) }

  private func run(within delay: TimeInterval) {
    switch phase {
    case .stopped: break
    case .running(let task, _): phase = .running(task, isAskedAgain: true)
    case .waiting(let planned, let timer):
      guard time.now() + delay < planned else { return }
      timer.cancel()
      if delay > 0 { wait(delay) } else { begin() }
    }
  }

  private func wait(_ delay: TimeInterval) {
    let timer: Task<Void, any Error> = time.schedule(after: .seconds(delay), begin)
    phase = .waiting(until: time.now() + delay, timer)
  }

  private func begin() {
    guard let target else { return }
    let task = Task<Void, Never> {
      syncedClock = await readClock()
      let outcome: SyncOutcome = await sync(target)
      if !Task.isCancelled { finish(outcome) }
    }
    phase = .running(task, isAskedAgain: false)
  }

  private func finish(_ outcome: SyncOutcome) {
    guard case .running(_, let isAskedAgain) = phase else { return }
    report(outcome)
    switch outcome {
    case .done:
      retryWait = nil
      wait(isAskedAgain ? Self.settlingTime : Self.interval)
    case .failed:
      let delay = retryWait.map { min(2 * $0, Self.interval) } ?? Self.firstRetry
      retryWait = delay
      wait(delay)
    }
  }
}
