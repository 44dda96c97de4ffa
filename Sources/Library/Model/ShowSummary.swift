import Catalog

/// Where the user stands with a show. Only paused and dropped are ever stored.
package enum ShowState: String, CaseIterable, Sendable {
  case watching
  case caughtUp = "caught up"
  case notStarted = "not started"
  case paused, finished, dropped
}

/// A show's progress in brief. Its counts leave specials out.
package struct ShowSummary: Hashable, Sendable {
  package var state: ShowState
  /// False until they have been fetched.
  package var hasEpisodes: Bool
  package var isRewatching: Bool
  package var watched: Int = 0
  package var aired: Int = 0
  /// Aired and unwatched, gaps included.
  package var left: Int = 0
  /// The first aired episode after the furthest watched.
  package var next: Episode?
  /// The soonest of those after the furthest watched that are still to air.
  package var coming: Episode?

  /// What `watched` is out of. An episode that was marked before it aired counts too.
  package var total: Int { watched + left }

  var hasSeenAllAired: Bool { watched > 0 && left == 0 }
}
