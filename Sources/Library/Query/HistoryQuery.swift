import Catalog

/// What the user has watched of one title, for its page.
package struct HistoryQuery: LibraryQuery {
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
    guard item.kind == .tv else { return TitleHistory(viewings: store.loggedViewings(of: entry, guide: nil)) }
    let kept: EpisodeGuide? = try store.guide(of: entry, inFull: true)
    return TitleHistory(
      viewings: store.loggedViewings(of: entry, guide: kept ?? guide),
      progress: ShowProgress(entry, guide: kept ?? guide, now: store.now()), keepsEpisodes: kept != nil,
      numbering: entry.numbering)
  }
}

package struct TitleHistory: Equatable, Sendable {
  /// Newest first.
  package var viewings: [LoggedViewing] = []
  /// Nil for what is not a saved show.
  package var progress: ShowProgress?
  package var keepsEpisodes: Bool = false
  /// The source whose episodes a show's viewings go by.
  package var numbering: ItemID.Source?
}
