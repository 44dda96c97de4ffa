import Catalog
import Library

/// Fetches one page of a service's list.
struct PageJob: Job {
  enum Answer: Sendable {
    /// A copy from the cache to show meanwhile, if it has one.
    case stored(Page?)
    case fetched(Result<Page, CatalogError>)
  }

  let request: Pager.Request
  let narrowing: ListNarrowing

  var readsCacheFirst: Bool { storedRequest != nil }

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    if let storedRequest {
      switch await answer(storedRequest, with: backend) {
      case .success(let page): await preview(.stored(page))
      case .failure: await preview(.stored(nil))
      }
    }
    return .fetched(await answer(request, with: backend))
  }

  private func answer(_ request: Pager.Request, with backend: Backend) async -> Result<Page, CatalogError> {
    await narrowing.answer(request, from: backend.catalog, library: backend.library)
  }

  /// A search gets no preview: results that changed under the user's hand would be worse than a short wait.
  private var storedRequest: Pager.Request? {
    guard request.cursor == nil, request.freshness == .recent, !request.listing.isSearch else { return nil }
    guard !narrowing.needsDetails else { return nil }
    var stored = request
    stored.freshness = .stored
    return stored
  }
}

extension Listing {
  var isSearch: Bool {
    if case .search = self { true } else { false }
  }
}
