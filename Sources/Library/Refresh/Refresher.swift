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

  private let upkeep: Upkeep

  /// `isPicture` says whether a file decodes. `pause` keeps the requests to the services' rates.
  package init(
    library: LibraryStore, lookup: any TitleLookup, isPicture: @escaping @Sendable (Bytes) -> Bool,
    pause: @escaping @Sendable (Duration) async throws -> Void
  ) {
    upkeep = Upkeep(downloads: library, lookup: lookup, pause: pause)
  }

  /// Fetches what one item lacks, now. What cannot be had is left for `run`.
  package func complete(_ id: ItemID) async { await upkeep.complete(id) }

  /// Works through what is due.
  package func run() async -> Outcome {
    await upkeep.run()
    return .finished(nextDue: nil)
  }
}
