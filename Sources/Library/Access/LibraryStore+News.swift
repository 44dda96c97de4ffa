extension LibraryStore {
  /// Notes what has become watchable since the last call. `services` are the user's.
  package func noteNews(services: [String]) async throws(StoreError) {
    // Looking takes much longer than writing, and must keep no change waiting.
    guard let found = try await read({ try NewsFinder(store: $0, services: services).find() }), !found.isEmpty else {
      return
    }
    try await write(found.pieces.isEmpty ? .bookkeeping : .otherChange) {
      try NewsFinder(store: $0, services: services).keep(found)
    }
  }

  /// Each piece is given once on this machine.
  package func takeUntoldNews() async throws(StoreError) -> [News] {
    guard try await hasStore() else { return [] }
    return try await write(.bookkeeping) { try $0.takeUntoldNews() }
  }
}
