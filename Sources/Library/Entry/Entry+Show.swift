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

  /// How many viewings fitted no episode when the user kept it as it is. Nil if they have not.
  var keptWithUnplaced: Int? { titles.compactMap(\.keptWithUnplaced).max() }

  var episodeOrder: String? { titles.lazy.compactMap(\.episodeOrder).first }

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

  /// During a rewatch, only the viewings that came after its start count towards progress.
  func counts(_ viewing: Viewing) -> Bool {
    guard let start = rewatchingSince else { return true }
    guard let day = viewing.day, day != start else { return viewing.rewatch == start }
    return day > start
  }

  /// A viewing of the whole title, which a caller may go on to make one of an episode.
  func newViewing(of title: RecordID, on day: Day?, today: Day, by witness: String) -> Viewing {
    var viewing = Viewing(of: title, on: nil)
    viewing.origin = Origin(witness: witness, id: nil)
    move(&viewing, to: day, today: today)
    return viewing
  }

  /// Sets the day. Where the day alone cannot say which rewatch the viewing is part of, or how much of a show it
  /// covers, that is kept in `rewatch` and `seenThrough`.
  func move(_ viewing: inout Viewing, to day: Day?, today: Day) {
    let counted: Bool = viewing.header.created == 0 || counts(viewing)
    let isDayTelling = day != nil && day != rewatchingSince
    viewing.rewatch = if counted && !isDayTelling { rewatchingSince } else { nil }
    if lead.kind == .tv, viewing.isOfWholeTitle, viewing.seenThrough != Viewing.noReach {
      viewing.seenThrough = if day == nil { viewing.seenThrough ?? viewing.day ?? today } else { nil }
    }
    viewing.day = day
    viewing.isDayEstimated = false
  }

  /// The day up to which a viewing of the whole show has seen it. A file may say no more than that it was watched.
  func reach(of viewing: Viewing) -> Day { viewing.seenThrough ?? viewing.day ?? Day(localAt: added) }
}
