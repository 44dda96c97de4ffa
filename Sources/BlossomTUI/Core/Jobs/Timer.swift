import Platform

/// A wait. Its serial number tells it from an earlier one, so that a new number starts it again.
enum Timer: Job {
  case debounce(serial: Int)
  /// How long the selection must stay on a title before the hero shows it.
  case rest(serial: Int)
  case notice(serial: Int, seconds: Int)
  /// How long a change may take before the screen says that it is waiting.
  case slowChange
  case moment(Date)

  func perform(with backend: Backend, preview: @Sendable (()) async -> Void) async {
    // A sleep fails only when it is cancelled, and then nobody waits for it.
    try? await backend.time.sleep(duration(from: backend.time.now()))
  }

  private func duration(from now: Date) -> Duration {
    switch self {
    case .debounce, .slowChange: .milliseconds(500)
    case .rest: .milliseconds(400)
    case .notice(_, let seconds): .seconds(seconds)
    // A little over, so that it never wakes just short of midnight.
    case .moment(let moment): .seconds(max(0, moment.timeIntervalSince(now)) + 0.01)
    }
  }
}
