extension CatalogClient {
  package func canDescribe(_ item: Item) -> Bool { sources.contains { item.allIDs.contains(where: $0.knows) } }

  package func detail(ofAny ids: [ItemID], freshness: Freshness) async throws(CatalogError) -> Detail {
    var detail: Detail = try await firstDetail(ofAny: ids, using: fetcher.with(freshness: freshness))
    // Behind another address for YouTube, only its API can say where the thumbnail is.
    if let trailer = detail.trailer, trailer.picture == nil {
      let video: Detail? = try? await firstDetail(ofAny: [trailer.id], using: fetcher.with(freshness: freshness))
      detail.trailer?.picture = video?.item.picture
    }
    return detail
  }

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

  /// Asks the sources in use by any of the ids. Failing those, a keyless service can still describe its own item.
  private func firstDetail(ofAny ids: [ItemID], using fetch: Fetcher) async throws(CatalogError) -> Detail {
    var missing = CatalogError(.notFound, sources[0].service)
    guard let own = ids.first else { throw missing }
    let inUse: (any CatalogSource)? = sources.first { ids.contains(where: $0.knows) }
    if let inUse {
      // An id may have been deleted or merged, and another then leads to the title's new one.
      for id in ids where inUse.knows(id) {
        do { return try await inUse.detail(of: id, using: fetch) } catch {
          guard error.reason == .notFound else { throw error }
          missing = error
        }
      }
      if inUse.knows(own) { throw missing }
    }
    if let source = SourceList.standIns(for: setup).first(where: { $0.knows(own) }) {
      return try await source.detail(of: own, using: fetch)
    }
    let owner: (any CatalogSource)? = SourceList.standard.first { $0.service.idSource == own.source }
    guard let secret = owner?.secret, setup.keys.secrets[secret] == nil else { throw missing }
    throw CatalogError(.keyMissing, secret.service)
  }
}

/// What asking to play a movie or a show leads to.
package enum Trailer: Hashable, Sendable {
  case video(Item)
  /// YouTube's results page, and what stopped Blossom from picking one of them.
  case results(url: String, failure: CatalogError?)
}

extension CatalogClient {
  /// The title's own trailer, else the first that YouTube finds. That search costs quota, so call this on demand.
  package func trailer(for title: Item, known detail: Detail?) async -> Trailer {
    var detail: Detail? = detail
    if detail == nil && canDescribe(title) { detail = try? await self.detail(of: title) }
    if let video = detail?.trailer { return .video(video) }
    return await SourceList.trailers(for: setup).trailer(for: title, using: fetcher.with(freshness: .recent))
  }
}
