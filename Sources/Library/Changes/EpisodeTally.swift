import Platform

/// How many episodes a change has marked by marking shows as a whole.
struct EpisodeTally {
  private var marked: Int = 0
  private var uncountedShows: Int = 0

  /// Takes a title's progress before and after it was marked. A film has none.
  mutating func add(before: ShowSummary?, after: ShowSummary?) {
    guard let before, let after else { return }
    if after.hasEpisodes {
      marked += after.watched - before.watched
    } else {
      uncountedShows += 1
    }
  }

  /// Such as ` (114 episodes)`. Empty if it marked none.
  var words: String {
    if uncountedShows == 0 {
      guard marked > 0 else { return "" }
      return " (\(counted(marked, "episode")))"
    }
    guard marked > 0 else { return " (the number of episodes is not known yet)" }
    return " (\(counted(marked, "episode")), and those of \(counted(uncountedShows, "show")) not counted yet)"
  }
}
