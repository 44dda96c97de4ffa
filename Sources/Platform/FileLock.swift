import Glibc

/// A lock between processes, held until it is released or its process ends.
package struct FileLock: Sendable {
  private static let pause: Duration = .milliseconds(5)

  private let descriptor: Int32

  /// Makes the file if need be. If another still holds the lock after `patience`, the error is `wouldBlock`.
  package init(_ path: String, waitingUpTo patience: Duration = .zero) throws(SystemError) {
    descriptor = try Files.open(path, flags: O_RDWR | O_CREAT)
    var left: Duration = patience
    while flock(descriptor, LOCK_EX | LOCK_NB) != 0 {
      let error = SystemError()
      guard error == .wouldBlock, left > .zero else {
        close(descriptor)
        throw error
      }
      left -= Self.pause
      usleep(UInt32(Self.pause / .microseconds(1)))
    }
  }

  package func release() {
    // Closing alone would leave it held by a child that is between fork and exec.
    flock(descriptor, LOCK_UN)
    close(descriptor)
  }
}
