import Platform

/// The sqlite3 tool in the middle of a write, which keeps every other writer out of a store.
package final class StoreLock: Sendable {
  private let signs: ScratchFolder
  private let holder: Program

  /// Returns once the lock is held. It is let go by `release`, or with this object.
  package init(path: String) async throws {
    let signs = try ScratchFolder()
    let hold = ".shell touch held; while [ -e held ]; do sleep 0.02; done"
    self.signs = signs
    holder = try Program(["sqlite3", "-bail", path, ".timeout 30000", "BEGIN IMMEDIATE", hold], in: signs.path)
    try await waitUntil("sqlite3 holds the store: \(holder.errors)") { Files.exists(signs["held"]) }
  }

  package func release() async throws {
    try Files.removeFile(signs["held"])
    await holder.finish()
  }
}
