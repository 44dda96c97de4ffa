import Platform

/// The library as it is at one moment, for reading a long list in parts.
package struct Snapshot {
  /// Nil if there is none yet.
  fileprivate let store: Store?

  package func answer<Query: LibraryQuery>(_ query: Query) throws -> Query.Answer {
    try store.map(query.read) ?? query.answerWithoutStore
  }

  /// Up to `limit` lines of the diary, newest first and `size` at a time.
  package func forEachPart(
    ofDiary terms: FilterTerms, size: Int, limit: Int = .max, visit: ([DiaryLine]) throws -> Void
  ) throws {
    guard let store else { return }
    try DiaryQuery.forEachPart(of: size, passing: terms, limit: limit, in: store, visit: visit)
  }
}

extension LibraryStore {
  /// `body` reads the library and writes something else. This throws a `StoreError`, or the `SystemError` of that.
  package func withSnapshot(_ body: @Sendable (Snapshot) throws -> Void) async throws {
    let failure: SystemError? = try await use { file in
      func run(on store: Store?) throws -> SystemError? {
        do { try body(Snapshot(store: store)) } catch let error as SystemError { return error }
        return nil
      }
      if file.shelf.exists { return try file.readBesideShelf(run) }
      return try file.read(run) ?? run(on: nil)
    }
    if let failure { throw failure }
  }
}
