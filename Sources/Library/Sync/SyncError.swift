/// Why a sync stopped. Both libraries are whole, and the next sync takes up what is left.
package struct SyncError: Error, Equatable, CustomStringConvertible {
  package enum Reason: Error, Equatable {
    case store(StoreError)
    /// It would have done this, and that was not agreed to.
    case deletesMany(SyncReport)
    /// The folder holds other things, as these words say, and the library was not allowed there.
    case folderInUse(String)
    /// The connection ended, or fell silent, before the other Blossom had said who it is, or afterwards.
    case noGreeting(printed: String)
    case cut
    /// The Blossom on this host syncs in an earlier format.
    case olderBlossom(host: String)
    /// The cause and the fix.
    case other(String)
  }

  package let reason: Reason
  /// What had been done by then.
  package let done: SyncReport

  init(_ error: any Error, done: SyncReport) {
    self.done = done
    switch error {
    case let reason as Reason: self.reason = reason
    case let error as StoreError: reason = .store(error)
    default: reason = .other("The sync failed: \(error).")
    }
  }

  package var description: String {
    switch reason {
    case .store(let error): error.description
    case .deletesMany(let plan):
      "The sync would delete \(plan.deletions), so it was not made."
    case .noGreeting, .cut: "The connection was cut. Nothing is lost: sync again."
    case .folderInUse(let words): "\(words) Nothing was written there."
    case .olderBlossom(let host):
      "The Blossom on \(host) is older than this one, and syncs in another format. Update Blossom there."
    case .other(let text): text
    }
  }
}
