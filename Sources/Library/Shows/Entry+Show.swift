import Catalog
import Platform

/// What a show's records say, before its episodes are looked at.
extension Entry {
  /// Paused or dropped.
  var status: ShowState? {
    titles.lazy.compactMap { $0.status.flatMap(ShowState.init) }.first { $0 == .paused || $0 == .dropped }
  }

  var rewatchingSince: Day? { titles.compactMap(\.rewatchingSince).max() }

  var numbering: ItemID.Source? { titles.lazy.compactMap(\.numberingSource).first }

  /// By season. Where two of its titles rate one season, the newer shows.
  var seasonRatings: [Int: Int] {
    var values: [Int: Int] = [:]
    for rating in ratings.sorted(by: { $0.header.created < $1.header.created }) where rating.episode == nil {
      if let season = rating.season { values[season] = RatingScale.clamped(rating.value) }
    }
    return values
  }

  /// Whether the user has begun the show. Specials do not begin it.
  func isStarted(given show: ShowSummary) -> Bool {
    show.watched > 0 || rewatchingSince != nil || viewings.contains { !$0.isOfSpecial }
  }

  var viewingsThatCount: [Viewing] { rewatchingSince == nil ? viewings : viewings.filter(counts) }

  /// During a rewatch, only the viewings that came after its start count towards progress.
  func counts(_ viewing: Viewing) -> Bool {
    guard let start = rewatchingSince else { return true }
    guard let day = viewing.day, day != start else { return viewing.rewatch == start }
    return day > start
  }

  /// The day up to which a viewing of the whole show has seen it. A file may say no more than that it was watched.
  func reach(of viewing: Viewing) -> Day { viewing.seenThrough ?? viewing.day ?? Day(localAt: added) }
}
