import Dispatch

/// A one-shot timer on the main queue, which costs nothing while it is not set.
@MainActor
final class OneShotTimer {
  private var source: (any DispatchSourceTimer)?

  /// Replaces whatever was set. Nil only cancels.
  func set(after delay: Duration?, action: @escaping @MainActor () -> Void) {
    cancel()
    guard let delay else { return }
    let timer: any DispatchSourceTimer = DispatchSource.makeTimerSource(queue: .main)
    timer.schedule(deadline: .now() + max(0, delay / .seconds(1)))
    source = timer.started(action)
  }

  func cancel() {
    source?.cancel()
    source = nil
  }
}

extension DispatchSourceProtocol {
  /// For a source on the main queue.
  func started(_ action: @escaping @MainActor () -> Void) -> Self {
    setEventHandler { MainActor.assumeIsolated(action) }
    activate()
    return self
  }
}
