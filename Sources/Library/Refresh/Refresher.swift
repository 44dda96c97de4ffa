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

  let library: LibraryStore
  let lookup: any TitleLookup
  let isPicture: @Sendable (Bytes) -> Bool
  private let pause: @Sendable (Duration) async throws -> Void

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

  /// Fetches what one item lacks, now. Whatever fails, the item stays due, and `run` comes back to it.
  package func complete(_ id: ItemID) async {
    var pass = RefreshPass(self)
    guard let lead = try? await library.read({ try $0.lead(withID: TitleID(id)) }) else { return }
    try? await pass.refresh(lead)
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
    }
    var pass = RefreshPass(self)
    var visited: Set<RecordID> = []
    // More may fall due meanwhile, as when another process imports a file.
    while true {
      let due: [DueEntry] = try await library.read { try $0.dueEntries() } ?? []
      let waiting: [DueEntry] = due.filter { visited.insert($0.lead).inserted }
      if waiting.isEmpty { return try await outcome(of: pass) }
      for entry in waiting where pass.canServe(entry) {
        try Task.checkCancellation()
        try await pass.refresh(entry.lead)
        // Twice the least wait, which leaves half of each allowance to the user.
        let wait: Duration = pass.takeWait() * 2
        if wait > .zero { try await pause(wait) }
      }
    }
  }

  private func outcome(of pass: RefreshPass) async throws -> Outcome {
    if pass.metOutage { return .interrupted }
    // What is due but can get no further, for want of a live source, must not make the caller spin.
    let next: Date? = try await library.read { try $0.nextDue() }
    guard let next, next <= library.now() else { return .finished(nextDue: next) }
    return .finished(nextDue: library.now() + 900)
  }
}
