/// A lock between processes, held until it is released or its process ends.
package struct FileLock: Sendable {
  private let descriptor: Int32

  /// Makes the file if need be. If another still holds the lock after `seconds`, the error is `EWOULDBLOCK`.
  package init(_ path: String, waitingUpTo seconds: Int = 0) throws(SystemError) {
    descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw SystemError() }
    var triesLeft: Int = seconds * 100
    while flock(descriptor, LOCK_EX | LOCK_NB) != 0 {
      let error: SystemError = SystemError()
      guard error.code == EWOULDBLOCK, triesLeft > 0 else {
        close(descriptor)
        throw error
      }
      triesLeft -= 1
      usleep(10_000)
    }
  }

  package func release() {
    // Closing alone would leave it held by a child that is between fork and exec.
    flock(descriptor, LOCK_UN)
    close(descriptor)
  }
}
