/// Where titles can be streamed, which only TMDB knows.
extension CatalogClient {
  private var tmdb: TMDB { TMDB(keys: setup.keys, audience: setup.audience) }

  package func regions() async throws(CatalogError) -> [Region] {
    try await tmdb.regions(using: fetcher.with(freshness: .recent))
  }

  /// One name for all of a service's tiers, the most prominent first.
  package func streamingServices(in region: String) async throws(CatalogError) -> [String] {
    var all: [TMDB.Provider] = []
    for kind in [Kind.movie, .tv] {
      all += try await tmdb.providers(of: kind, in: region, using: fetcher.with(freshness: .recent))
    }
    let tiers: [String: [String]] = Dictionary(grouping: all.map(\.name), by: StreamingService.key)
    let keys: [String] = all.sorted { $0.priority < $1.priority }.map { StreamingService.key($0.name) }
    return keys.uniqued(by: \.self).compactMap { key in tiers[key]?.min { $0.count < $1.count } }
  }
}
