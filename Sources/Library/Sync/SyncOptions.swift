package struct SyncOptions: Sendable {
  package var isDryRun: Bool = false
  /// How long the far Blossom may take to say who it is. A person may have a password to type first.
  package var greetingPatience: Duration = SyncConnection.patience
  /// Given what a sync would do, says whether it may delete that many titles.
  package var mayDeleteMany: @Sendable (SyncReport) -> Bool = { _ in false }

  package init() {}
}
