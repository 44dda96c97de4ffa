import Catalog
import Library

/// Finds a title's trailer: in the details at hand, in those that the library keeps, or from the services.
struct TrailerJob: Job {
  struct Answer: Sendable {
    let trailer: Trailer
    let libraryFailure: StoreError?
  }

  let title: Item
  let detail: Detail?

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    var known: Detail? = detail
    var failure: StoreError?
    do {
      if known == nil, let saved = try await backend.library.answer(DetailQuery(title)), saved.trailer != nil {
        known = saved
      }
    } catch {
      failure = error
    }
    return Answer(trailer: await backend.catalog.trailer(for: title, known: known), libraryFailure: failure)
  }
}
