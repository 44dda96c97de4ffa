import Catalog
import Library

/// What the keys do among a show's episodes, where they mean the episode or the season and not the show.
extension DetailScreen {
  func episodeHandler(for action: Action) -> Handler? {
    guard stack.focus == Self.episodesSection, [.open, .rate, .delete, .watched, .log].contains(action) else {
      return nil
    }
    // Until the episodes have come, these keys must not fall to the whole show.
    guard episodes != nil, let subject = pick?.subject else { return { _, _ in } }
    let latest: LogForm.Target = latestViewing.map { .existing(item, [$0]) } ?? .new(subject)
    switch action {
    case .open: return { _, context in LogOverlay.open(latest, &context) }
    case .rate: return { _, context in LogOverlay.open(latest, at: .rating, &context) }
    case .delete: return { _, context in context.apply(.viewing(subject, .unwatch(on: nil))) }
    default: return nil
    }
  }

  /// One that was seen before a rewatch has nothing left to spoil.
  var unseenEpisode: Episode? {
    guard let episodes = focusedEpisodes, let episode = episodes.selected, !episodes.isSelectedWatched else {
      return nil
    }
    return if record.viewings.contains(where: { $0.episode == episode.reference }) { nil } else { episode }
  }

  var episodeHints: [Hint] {
    guard let episodes else { return [] }
    var hints: [Hint] = [
      Hint(.watched, episodes.isOnSeason ? "whole season" : "watched"), Hint(.watchedUpTo),
    ]
    if episodes.seasons.count > 1 { hints.append(Hint([.left, .right], "season")) }
    hints += latestViewing == nil ? [Hint(.log)] : [Hint(.open, "edit"), Hint(.log, "log again")]
    return hints + [Hint(.nextEpisode), Hint(.status), Hint(.history)]
  }

  /// Of the selected episode, unless that is from before a rewatch.
  private var latestViewing: LoggedViewing? {
    guard let episodes, let episode = episodes.selected, episodes.isSelectedWatched else { return nil }
    return record.viewings.first { $0.episode == episode.reference }
  }
}
