import Catalog
import Platform

extension RefreshPass {
  /// Fetches a show's episodes, unless its details say that those which are kept are still right.
  mutating func fetchEpisodes(of title: RecordID) async throws -> Store.Attempt {
    guard let holdings = try await holdings(of: title), holdings.episodesExpiry <= library.now() else { return .done }
    if try await library.write(.bookkeeping, { try $0.confirmEpisodes(of: title) }) { return .done }
    let numbering: ItemID.Source? = try await library.read { try $0.entry(holding: title)?.numbering }
    matcher.spacing.count(.tv)
    guard let guide = try await refresher.lookup.episodes(of: holdings.item, numbering: numbering) else {
      return .failed
    }
    // Episodes that have aired do not all vanish, so such an answer is a fault and must not empty the show.
    let hasAired: Bool = holdings.marks.show?.aired ?? 0 > 0
    if guide.episodes.isEmpty && hasAired { return .failed }
    try await library.write(.otherChange) { store in
      if let entry = try store.entry(holding: title) { try store.keep(guide, for: entry) }
    }
    return .done
  }
}

extension Store {
  /// False if they must be fetched again. The days and names of episodes still to air change without notice.
  fileprivate func confirmEpisodes(of title: RecordID) throws -> Bool {
    guard let entry = try entry(holding: title), let holdings = try holdings(of: title),
      let kept = try keptGuide(withAnyOf: entry.ids, numbering: entry.numbering),
      let stamp = try holdings.factsKey.flatMap(detail(at:))?.episodeStamp,
      stamp == kept.stamp, kept.fetched + holdings.termsLimit > now(),
      try episodes(ofGuide: kept.key, from: Day(localAt: kept.fetched)).isEmpty
    else { return false }
    try database.run("UPDATE guides SET checked = ? WHERE key = ?", now(), kept.key)
    return true
  }
}
