import Platform

extension CatalogClient {
  /// All of a show's episodes: from the source that `numbering` names if that can be asked, and otherwise from the
  /// first in use that has them. Nil if no source that knows the show lists episodes.
  package func episodes(of show: Item, numbering: ItemID.Source?) async throws(CatalogError) -> EpisodeGuide? {
    for source in episodeSources(preferring: numbering) {
      let known: [ItemID] = show.allIDs.filter(source.knows)
      guard let id = known.first(where: { $0.source == source.service.idSource }) ?? known.first else { continue }
      do {
        if let guide = try await source.episodes(of: id, using: fetcher.with(freshness: .recent)) { return guide }
      } catch {
        guard error.reason == .notFound else { throw error }
      }
    }
    return nil
  }

  private func episodeSources(preferring numbering: ItemID.Source?) -> [any CatalogSource] {
    guard setup.source != .starter else { return [] }
    let pinned: [any CatalogSource] = SourceList.all(for: setup).filter { source in
      let hasKey: Bool = source.secret.map { setup.keys.secrets[$0] != nil } ?? true
      return numbering != nil && source.service.idSource == numbering && hasKey
    }
    return (pinned + sources + SourceList.standIns(for: setup)).uniqued(by: \.service)
  }
}
