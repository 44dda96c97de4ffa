import Library
import Platform

/// One reading of the library. Each change to the library makes a new revision, and so a new job.
struct LibraryRead<Query: LibraryQuery>: Job {
  typealias Answer = Result<Query.Answer, StoreError>

  let query: Query
  let revision: Int

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    await Result { () async throws(StoreError) in try await backend.library.answer(query) }
  }
}

/// A question for the library, which is asked again after every change. The user is told if it fails.
struct LiveQuery<Query: LibraryQuery> {
  private(set) var failure: StoreError?
  private var answered: LibraryRead<Query>?
  private var pending: LibraryRead<Query>?

  var isWaiting: Bool { pending != nil }

  /// Call from `settle`, so that only what shows is kept up to date.
  mutating func ask(_ query: Query, _ context: Context) {
    let read = LibraryRead(query: query, revision: context.library.revision)
    if read == answered {
      pending = nil
    } else if pending?.query != query {
      // A read that is under way is left to finish, or a stream of changes would let none finish.
      pending = read
    }
  }

  /// `path` leads from the owner to this query.
  func subscriptions<Owner>(
    at path: WritableKeyPath<Owner, Self>, receive: @escaping (inout Owner, Query.Answer, inout Context) -> Void
  ) -> [Subscription<Owner>] {
    guard let read = pending else { return [] }
    let subscription = Subscription<Owner>(read) { owner, result, context in
      owner[keyPath: path].pending = nil
      owner[keyPath: path].answered = read
      switch result {
      case .success(let answer):
        receive(&owner, answer, &context)
        owner[keyPath: path].failure = nil
      case .failure(let error):
        owner[keyPath: path].failure = error
        context.report(error)
      }
    }
    return [subscription]
  }
}
