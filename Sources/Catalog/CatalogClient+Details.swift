import Platform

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

  /// Asks the sources in use by any of the ids. Failing those, a keyless service can still describe its own item.
  private func firstDetail(ofAny ids: [ItemID], using fetch: Fetcher) async throws(CatalogError) -> Detail {
    var missing = CatalogError(.notFound, sources[0].service)
    guard let own = ids.first else { throw missing }
    let inUse: (any CatalogSource)? = sources.first { ids.contains(where: $0.knows) }
    if let inUse, let id = ids.first(where: inUse.knows) {
      do { return try await inUse.detail(of: id, using: fetch) } catch {
        guard error.reason == .notFound, id != own else { throw error }
        missing = error
      }
    }
    if let source = SourceList.standIns(for: setup).first(where: { $0.knows(own) }) {
      return try await source.detail(of: own, using: fetch)
    }
    let owner: (any CatalogSource)? = SourceList.standard.first { $0.service.idSource == own.source }
    guard let secret = owner?.secret, setup.keys.secrets[secret] == nil else { throw missing }
    throw CatalogError(.keyMissing, secret.service)
  }
}
