import Platform

/// What came and went, or would.
package struct SyncReport: Equatable, Sendable {
  package var came: SyncTally = .init()
  package var went: SyncTally = .init()
  /// What does no harm, or passes by itself.
  package var remarks: [String] = []
  /// What the user should see to, even if the sync ran in the background.
  package var warnings: [String] = []

  package init() {}

  var deletesMany: Bool { max(came.deletedTitles, went.deletedTitles) > SyncTally.deletionLimit }

  /// Such as `25 titles here`.
  package var deletions: String {
    var parts: [String] = []
    if came.deletedTitles > 0 { parts.append(counted(came.deletedTitles, "title") + " here") }
    if went.deletedTitles > 0 { parts.append(counted(went.deletedTitles, "title") + " on the other machine") }
    return parts.joined(separator: " and ")
  }
}

package struct SyncOptions: Sendable {
  package var isDryRun: Bool = false
  /// How long the far Blossom may take to say who it is. A person may have a password to type first.
  package var greetingPatience: Duration = SyncConnection.patience
  /// Given what a sync would do, says whether it may delete that many titles.
  package var mayDeleteMany: @Sendable (SyncReport) -> Bool = { _ in false }

  package init() {}
}

/// Why a sync stopped. Both libraries are whole, and the next sync takes up what is left.
package struct SyncError: Error, Equatable, CustomStringConvertible {
  package enum Reason: Error, Equatable {
    case store(StoreError)
    /// It would have done this, and that was not agreed to.
    case deletesMany(SyncReport)
    /// The connection ended, or fell silent, before the other Blossom had said who it is, or afterwards.
    case noGreeting(printed: String)
    case cut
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
    case .other(let text): text
    }
  }
}
