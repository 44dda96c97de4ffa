/// What came and went, or would.
package struct SyncReport: Equatable, Sendable {
  package var came: SyncTally = .init()
  package var went: SyncTally = .init()
  /// What does no harm, or passes by itself.
  package var remarks: [String] = []
  /// What the user should see to, even if the sync ran in the background.
  package var warnings: [String] = []

  package init() {}

  var deletesMany: Bool { came.deletions.isLarge || went.deletions.isLarge }

  /// Such as `25 titles here`.
  package var deletions: String {
    var parts: [String] = []
    if came.deletesHistory { parts.append("\(came.deletions) here") }
    if went.deletesHistory { parts.append("\(went.deletions) on the other machine") }
    return parts.joined(separator: ", and ")
  }
}
