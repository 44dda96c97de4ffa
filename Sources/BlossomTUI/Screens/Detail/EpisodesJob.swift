import Catalog

/// Fetches all of a show's episodes.
struct EpisodesJob: Job {
  /// Nil where no service in use lists them.
  typealias Answer = Result<EpisodeGuide?, CatalogError>

  let show: Item
  let numbering: ItemID.Source?

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    await Result { () async throws(CatalogError) in try await backend.catalog.episodes(of: show, numbering: numbering) }
  }
}
