import Catalog

/// Fetches an item's details.
struct DetailJob: Job {
  /// Nil where there is no more to know than the card knew.
  typealias Answer = Result<Detail?, CatalogError>

  let item: Item
  let freshness: Freshness

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    guard !item.isWhole, backend.catalog.canDescribe(item) else { return .success(nil) }
    return await Result { () async throws(CatalogError) in
      try await backend.catalog.detail(ofAny: item.allIDs, freshness: freshness)
    }
  }
}
