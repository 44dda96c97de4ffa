import Dispatch
import Glibc

/// Threads for work that blocks for as long as it lives.
package enum Threads {
  private final class Work {
    let run: @Sendable () -> Void

    init(_ run: @escaping @Sendable () -> Void) { self.run = run }
  }

  package static func start(_ run: @escaping @Sendable () -> Void) {
    var thread = pthread_t()
    let entry: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { work in
      if let work { Unmanaged<Work>.fromOpaque(work).takeRetainedValue().run() }
      return nil
    }
    let failure: Int32 = pthread_create(&thread, nil, entry, Unmanaged.passRetained(Work(run)).toOpaque())
    precondition(failure == 0, "Could not start a thread: \(SystemError(failure))")
    pthread_detach(thread)
  }
}

extension Threads {
  /// Runs work that blocks without holding one of Swift's few shared threads. `isWanted` turns false once the task is
  /// cancelled.
  package static func run<Value: Sendable>(
    _ work: @escaping @Sendable (_ isWanted: @escaping @Sendable () -> Bool) throws -> Value
  ) async throws -> Value {
    let isCancelled = Locked<Bool>(false)
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        start {
          continuation.resume(with: Result { try work { !isCancelled.withLock { $0 } } })
        }
      }
    } onCancel: {
      isCancelled.withLock { $0 = true }
    }
  }

  /// For one of these threads, which may block: does something that needs a task, and waits for it.
  package static func wait<Value: Sendable>(for work: @escaping @Sendable () async throws -> Value) throws -> Value {
    let result = Locked<Result<Value, any Error>>(.failure(CancellationError()))
    let hasEnded = DispatchSemaphore(value: 0)
    Task.detached {
      let own: Result<Value, any Error> = await Result { try await work() }
      result.withLock { $0 = own }
      hasEnded.signal()
    }
    hasEnded.wait()
    return try result.withLock { $0 }.get()
  }
}
