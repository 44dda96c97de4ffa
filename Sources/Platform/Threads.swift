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
