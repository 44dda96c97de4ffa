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
