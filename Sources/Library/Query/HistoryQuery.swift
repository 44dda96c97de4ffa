import Catalog
import Platform

/// What the user has watched of one title, for its page.
package struct HistoryQuery: LibraryQuery {
  private static let timeToShowLostNotes: TimeInterval = 30 * 86_400

  package let item: Item
  /// A show's episodes, to go by if the library keeps none.
  package let guide: EpisodeGuide?

  package init(_ item: Item, guide: EpisodeGuide? = nil) {
    self.item = item
    self.guide = guide
  }

  package var answerWithoutStore: TitleHistory { TitleHistory() }

  package func read(from store: Store) throws -> TitleHistory {
    guard let entry = try store.entry(recognising: item) else { return TitleHistory() }
    let kept: EpisodeGuide? = item.kind == .tv ? try store.guide(of: entry, inFull: true) : nil
    let told: ToldViewings = entry.told(by: kept ?? guide)
    var history = TitleHistory(viewings: told.logged.reversed())
    history.listNotes = entry.listEntries.compactMap(\.shownNote).uniqued(by: \.self)
    let lost: [LostNote] = try entry.titles.flatMap { try store.records(of: $0.id) }
    let start: Date = store.now() - Self.timeToShowLostNotes
    history.lostNotes = lost.filter { $0.header.moment > start && !entry.has($0) }.map(\.note)
    guard item.kind == .tv else { return history }
    history.progress = ShowProgress(entry, told: told, guide: kept ?? guide, now: store.now())
    history.keepsEpisodes = kept != nil
    history.numbering = entry.numbering
    history.seasonRatings = entry.seasonRatings
    history.order = try entry.episodeOrder.flatMap(store.order(withID:))
    history.unplacedSeasons = UnplacedSeason.all(among: told)
    return history
  }
}

package struct TitleHistory: Equatable, Sendable {
  /// Newest first.
  package var viewings: [LoggedViewing] = []
  /// What an imported file said beside its place on the watchlist or another list.
  package var listNotes: [String] = []
  /// The notes that a sync has replaced lately.
  package var lostNotes: [String] = []
  /// By the season's number. Only an import sets these.
  package var seasonRatings: [Int: Int] = [:]
  /// Nil for what is not a saved show.
  package var progress: ShowProgress?
  package var keepsEpisodes: Bool = false
  /// Nil for the usual one.
  package var order: EpisodeOrder?
  package var unplacedSeasons: [UnplacedSeason] = []
  /// The source whose episodes a show's viewings go by.
  package var numbering: ItemID.Source?
}
