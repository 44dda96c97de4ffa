import Library
import Platform

/// Decides when the library is refreshed. Between runs it has at most one timer, for the next.
@MainActor final class RefreshSchedule {
  private enum Phase {
    case idle
    case waiting(until: Date, Task<Void, any Error>)
    case running(Task<Void, Never>, isAskedAgain: Bool)
    case stopped
  }

  /// Lets a burst of changes end before a run begins.
  private static let settlingTime: TimeInterval = 1
  /// New titles show blank until they are filled in, so they wait only for the launch to finish.
  private static let waitForNewTitles: TimeInterval = 0.25
  private static let firstRetry: TimeInterval = 5
  private static let longestRetry: TimeInterval = 300
  private static let longestWait: TimeInterval = 30 * 86_400

  private let time: TimeSource
  private let refresh: @Sendable () async -> Refresher.Outcome
  private let report: (RefreshActivity) -> Void
  private var phase: Phase = .idle
  private var activity: RefreshActivity = .working {
    didSet {
      if activity != oldValue { report(activity) }
    }
  }
  /// The wait that followed the last run, if that was interrupted.
  private var retryWait: TimeInterval?

  init(
    time: TimeSource, refresh: @escaping @Sendable () async -> Refresher.Outcome,
    report: @escaping (RefreshActivity) -> Void
  ) {
    self.time = time
    self.refresh = refresh
    self.report = report
  }

  var taskCount: Int {
    switch phase {
    case .idle, .stopped: 0
    case .waiting, .running: 1
    }
  }

  var isRunning: Bool {
    if case .running = phase { true } else { false }
  }

  func runNow() { run(within: 0) }

  func runForNewTitles() {
    activity = .working
    run(within: Self.waitForNewTitles)
  }

  func runSoon() {
    activity = .working
    run(within: Self.settlingTime)
  }

  /// A run's own writes come here too. They lead to one more run, which finds nothing to do and writes nothing.
  /// An interrupted run may write every time, so no change cuts the wait after one short.
  func noteLibraryChange() {
    if retryWait == nil { runSoon() }
  }

  func stop() {
    switch phase {
    case .waiting(_, let timer): timer.cancel()
    case .running(let task, _): task.cancel()
    case .idle, .stopped: break
    }
    phase = .stopped
  }

  private func run(within delay: TimeInterval) {
    let moment = time.now() + delay
    switch phase {
    case .stopped: return
    case .running(let task, _):
      phase = .running(task, isAskedAgain: true)
      return
    case .waiting(let planned, let timer):
      guard moment < planned else { return }
      timer.cancel()
    case .idle: break
    }
    guard delay > 0 else { return start() }
    let timer: Task<Void, any Error> = time.schedule(after: .seconds(delay), start)
    phase = .waiting(until: moment, timer)
  }

  private func start() {
    activity = .working
    let task = Task<Void, Never>(priority: .background) { finish(await refresh()) }
    phase = .running(task, isAskedAgain: false)
  }

  private func finish(_ outcome: Refresher.Outcome) {
    guard case .running(_, let isAskedAgain) = phase else { return }
    phase = .idle
    switch outcome {
    case .interrupted:
      let wait = retryWait.map { min(2 * $0, Self.longestRetry) } ?? Self.firstRetry
      retryWait = wait
      activity = .putOff
      run(within: wait)
    case .finished(let nextDue):
      retryWait = nil
      if isAskedAgain { return runSoon() }
      activity = .putOff
      if let nextDue {
        run(within: nextDue.timeIntervalSince(time.now()).clamped(Self.firstRetry, Self.longestWait))
      }
    }
  }
}
