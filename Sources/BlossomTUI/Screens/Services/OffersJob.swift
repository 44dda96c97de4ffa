import Catalog

/// Fetches TMDB's regions, and the services of one.
struct OffersJob: Job {
  typealias Answer = Result<(regions: [Region], services: [String]), CatalogError>

  let region: String

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    await Result { () async throws(CatalogError) in
      (try await backend.catalog.regions(), try await backend.catalog.streamingServices(in: region))
    }
  }
}
