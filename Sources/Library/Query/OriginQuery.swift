import Catalog

/// What a saved title came as, for choosing which title it really is.
package struct OriginQuery: LibraryQuery {
  package let item: Item

  package init(_ item: Item) { self.item = item }

  package var answerWithoutStore: TitleOrigin? { nil }

  package func read(from store: Store) throws -> TitleOrigin? {
    guard let entry = try store.entry(recognising: item), let listed = try store.listedEntry(ledBy: entry.lead.id)
    else {
      return nil
    }
    let written: Title = entry.titlesToRelink.first ?? entry.lead
    // Those are matched already, and have a page of their own.
    let unplaced = Set<Int>(
      try store.database.integers("SELECT key FROM listing WHERE doubt = ?", Doubt.unplaced.rawValue))
    let others: [Int] = try store.keys(for: .unmatched).keys.filter { !unplaced.contains($0) }
    var next: Int? = others.first
    if let place = others.firstIndex(of: listed.key) {
      // After the last comes the first, unless this is the only one.
      next = others[(place + 1)...].first ?? others[..<place].first
    }
    return TitleOrigin(
      saved: listed.saved, name: written.name, year: written.year, inDoubt: others.count,
      next: try next.flatMap(store.listedEntry(at:))?.item,
      hasEpisodes: entry.hasEpisodesToRelink)
  }
}

package struct TitleOrigin: Equatable, Sendable {
  package let saved: SavedItem
  /// As its file gave them.
  package let name: String
  package let year: Int?
  /// How many titles are unmatched or guessed, and the one of those that follows this.
  package let inDoubt: Int
  package let next: Item?
  /// With episodes marked, it can only be a show.
  package let hasEpisodes: Bool
}
