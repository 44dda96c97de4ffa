import Platform

extension CatalogClient {
  package func canDescribe(_ item: Item) -> Bool { sources.contains { item.allIDs.contains(where: $0.knows) } }

  package func detail(ofAny ids: [ItemID], freshness: Freshness) async throws(CatalogError) -> Detail {
    var detail: Detail = try await firstDetail(ofAny: ids, using: fetcher.demanding(freshness))
    // Behind another address for YouTube, only its API can say where the thumbnail is.
    if let trailer = detail.trailer, trailer.picture == nil {
      detail.trailer?.picture = try? await firstDetail(ofAny: [trailer.id], using: fetcher.demanding(freshness)).item
        .picture
    }
    return detail
  }

  /// Asks the sources in use by any of the ids. Failing those, a keyless service can still describe its own item.
  private func firstDetail(ofAny ids: [ItemID], using fetch: Fetcher) async throws(CatalogError) -> Detail {
    var missing: CatalogError = CatalogError(.notFound, sources[0].service)
    guard let own = ids.first else { throw missing }
    let inUse: (any Source)? = sources.first { ids.contains(where: $0.knows) }
    if let inUse, let id = ids.first(where: inUse.knows) {
      do { return try await inUse.detail(of: id, using: fetch) } catch {
        guard error.reason == .notFound, id != own else { throw error }
        missing = error
      }
    }
    if setup.source != .starter, let source = SourceList.make(.open, for: setup).first(where: { $0.knows(own) }) {
      return try await source.detail(of: own, using: fetch)
    }
    let locked: Keys.Secret? = own.source == .youtube ? .youtubeAPIKey : own.source == .tmdb ? .tmdbAPIKey : nil
    guard let locked, setup.keys.secrets[locked] == nil else { throw missing }
    throw CatalogError(.keyMissing, locked.service)
  }
}
