import Library

/// A sync stopped. The exit code is 1.
struct SyncFailure: Error, CustomStringConvertible {
  let error: SyncError
  let description: String

  init(_ error: SyncError, description: String) {
    self.error = error
    self.description = description
  }
}
