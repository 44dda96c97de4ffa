extension LibraryStore {
  /// For when the user's region changes. Where titles stream is then unknown, until their details are fetched again.
  package func forgetWhereToWatch() async throws(StoreError) {
    guard try await hasStore() else { return }
    try await write(.otherChange) { store in
      try store.database.execute(
        """
        UPDATE details SET fetched = 0 WHERE key IN (SELECT key FROM tags WHERE streams IS NOT NULL);
        UPDATE listing SET due = 0 WHERE facts IN (SELECT key FROM tags WHERE streams IS NOT NULL);
        UPDATE tags SET streams = NULL, services = NULL;
        """)
    }
  }
}
