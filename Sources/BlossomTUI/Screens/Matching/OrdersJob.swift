import Catalog

/// Finds the other orders of a show's episodes, which come without their episodes.
struct OrdersJob: Job {
  /// Nil if no source in use has other orders.
  typealias Answer = Result<[EpisodeOrder]?, CatalogError>

  let show: Item

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    await Result { () async throws(CatalogError) in try await backend.catalog.orders(of: show) }
  }
}

/// Fetches one order with its episodes.
struct OrderJob: Job {
  typealias Answer = Result<EpisodeOrder?, CatalogError>

  let id: String

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    await Result { () async throws(CatalogError) in try await backend.catalog.order(withID: id) }
  }
}
