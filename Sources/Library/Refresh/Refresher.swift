import Catalog
import Platform

/// Matches imported rows, fills in missing details and pictures, and refreshes old ones.
package struct Refresher: Sendable {
  package enum Outcome: Equatable, Sendable {
    /// Nothing more can be done before this moment. Nil if nothing is waiting for a moment at all.
    case finished(nextDue: Date?)
    /// A service, the store or another Blossom stood in the way, so another run should follow before long.
    case interrupted
  }

  /// How long to wait before another run, when what is due could get no further in this one.
  private static let waitWhenStuck: TimeInterval = 15 * 60

  let library: LibraryStore
  let lookup: any TitleLookup
  let isPicture: @Sendable (Bytes) -> Bool
  let pause: @Sendable (Duration) async throws -> Void
  let onScreen: Locked<[ItemID]> = .init([])

  /// `isPicture` says whether a file decodes. `pause` keeps the requests to the services' rates.
  package init(
    library: LibraryStore, lookup: any TitleLookup, isPicture: @escaping @Sendable (Bytes) -> Bool,
    pause: @escaping @Sendable (Duration) async throws -> Void
  ) {
    self.library = library
    self.lookup = lookup
    self.isPicture = isPicture
    self.pause = pause
  }

  /// Makes `run` take these first, in this order, also if it is under way.
  package func putFirst(_ ids: [ItemID]) { onScreen.withLock { $0 = ids } }

  /// Fetches what one item lacks, now. Whatever fails, the item stays due, and `run` comes back to it.
  package func complete(_ id: ItemID) async {
    var pass = RefreshPass(self)
    guard let due = try? await library.read({ try $0.dueEntry(withID: id) }) else { return }
    _ = try? await pass.refresh(due.lead)
  }

  /// Fetches the details and episodes that some titles lack or have outgrown, but no pictures, for a command that is
  /// about to print them. Returns how many of them it had to leave as they were.
  package func bringUpToDate(_ scope: RefreshScope, progress: (_ done: Int, _ total: Int) -> Void) async throws -> Int {
    var pass = RefreshPass(self)
    let now = library.now()
    let due: [DueEntry] = try await library.read { try $0.entriesWithOldFacts(in: scope) } ?? []
    var left = 0
    for (index, entry) in due.enumerated() {
      progress(index, due.count)
      if pass.canServe(entry) { try await pass.refresh(entry.lead, pictures: .never) }
      if try await pass.holdings(of: entry.lead)?.factsExpiry ?? .distantFuture <= now { left += 1 }
      let wait: Duration = pass.takeWait()
      if wait > .zero && index + 1 < due.count { try await pause(wait) }
    }
    return left
  }

  /// Works through what is due. Only one process does so at a time, so that together they keep to the services' rates.
  package func run() async -> Outcome {
    do {
      guard let nextDue = try await library.read({ try $0.nextDue() }) else { return .finished(nextDue: nil) }
      guard nextDue <= library.now() else { return .finished(nextDue: nextDue) }
      let lock = try FileLock(library.location.path + ".upkeep")
      defer { lock.release() }
      return try await refreshWhatIsDue()
    } catch {
      // The screens read the same store, and say what is wrong with it.
      return .interrupted
    }
  }

  private func refreshWhatIsDue() async throws -> Outcome {
    try await library.use { file in
      try file.backUpIfPossible(.daily)
      try file.write(.bookkeeping) { try $0.dropUnusedFacts() }
      try file.write(.otherChange) { try $0.relistStaleShows() }
    }
    var lanes = RefreshLanes(self)
    try await lanes.run()
    // Only now, so that nothing goes which could have been renewed.
    try await library.write(.otherChange) { try $0.dropWhatTMDBNoLongerAllows() }
    return try await outcome(of: lanes.pass)
  }

  private func outcome(of pass: RefreshPass) async throws -> Outcome {
    if pass.metOutage { return .interrupted }
    // What is due but can get no further, for want of a live source, must not make the caller spin.
    let next: Date? = try await library.read { try $0.nextDue() }
    guard let next, next <= library.now() else { return .finished(nextDue: next) }
    return .finished(nextDue: library.now() + Self.waitWhenStuck)
  }
}
