package struct SyncOptions: Sendable {
  package var isDryRun: Bool = false
  /// How long the far Blossom may take to say who it is. A person may have a password to type first.
  package var greetingPatience: Duration = SyncConnection.patience
  /// Given what a sync would do, says whether it may delete that many titles or viewings.
  package var mayDeleteMany: @Sendable (SyncReport) -> Bool = { _ in false }
  /// Given words for a folder that holds other things and no library yet, says whether this one may go there.
  package var mayShareFolder: @Sendable (String) -> Bool = { _ in false }

  package init() {}
}
