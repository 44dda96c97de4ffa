import Library

/// One reading of the library. Each change to the library makes a new revision, and so a new job.
protocol LibraryJob: Job where Answer == Result<Value, StoreError> {
  associatedtype Query: Equatable
  associatedtype Value

  var query: Query { get }
  var revision: Int { get }

  init(query: Query, revision: Int)

  /// Whether a change to the user's files outdates this query's answer.
  static func readsShelf(_ query: Query) -> Bool
}

extension LibraryJob {
  static func readsShelf(_ query: Query) -> Bool { false }
}

struct LibraryRead<Query: LibraryQuery>: LibraryJob {
  typealias Value = Query.Answer
  typealias Answer = Result<Value, StoreError>

  let query: Query
  let revision: Int

  static func readsShelf(_ query: Query) -> Bool { query.readsShelf }

  func perform(with backend: Backend, preview: @Sendable (Answer) async -> Void) async -> Answer {
    await Result { () async throws(StoreError) in try await backend.library.answer(query) }
  }
}

typealias LiveQuery<Query: LibraryQuery> = Live<LibraryRead<Query>>

/// A question for the library, which is asked again after every change. The user is told if it fails.
struct Live<Read: LibraryJob> {
  private(set) var failure: StoreError?
  /// The last that was answered, or that failed.
  private(set) var lastQuery: Read.Query?
  /// Nil if the last query is to be asked again.
  private var lastRevision: Int?
  private var pending: Read?
  /// The shelf's revision when the pending read began, and when the last one did.
  private var pendingShelfRevision: Int = 0
  private var lastShelfRevision: Int = 0

  var isWaiting: Bool { pending != nil }

  /// The last query, unless the library has changed since it was answered.
  func currentQuery(_ context: Context) -> Read.Query? {
    guard lastRevision == context.library.revision, let lastQuery else { return nil }
    if Read.readsShelf(lastQuery) && lastShelfRevision != context.library.shelf.revision { return nil }
    return lastQuery
  }

  /// Call from `settle`, so that only what shows is kept up to date.
  mutating func ask(_ query: Read.Query, _ context: Context) {
    guard currentQuery(context) != query else { return rest() }
    start(query, context, unlessReading: { $0 == query })
  }

  /// A read that is under way and will do is left to finish, or a stream of changes would let none finish.
  mutating func start(_ query: Read.Query, _ context: Context, unlessReading willDo: (Read.Query) -> Bool) {
    if let pending, willDo(pending.query) { return }
    pending = Read(query: query, revision: context.library.revision)
    pendingShelfRevision = context.library.shelf.revision
  }

  /// Gives up the read that is under way.
  mutating func rest() { pending = nil }

  /// Makes the last answer count as out of date, though the library has not changed.
  mutating func expire() { lastRevision = nil }

  /// `path` leads from the owner to this query. After a failure, the owner keeps the answer that it had.
  func subscriptions<Owner>(
    at path: WritableKeyPath<Owner, Self>, receive: @escaping (inout Owner, Read.Value, inout Context) -> Void
  ) -> [Subscription<Owner>] {
    listSubscriptions(at: path) { owner, value, _, context in
      if let value { receive(&owner, value, &context) }
      return true
    }
  }

  /// For a list, which is given nil for a failure, and returns false for an answer that it must have read again.
  /// While `take` runs, `lastQuery` and `failure` are still those of the answer before.
  func listSubscriptions<Owner>(
    at path: WritableKeyPath<Owner, Self>, take: @escaping (inout Owner, Read.Value?, Read, inout Context) -> Bool
  ) -> [Subscription<Owner>] {
    guard let read = pending else { return [] }
    let subscription = Subscription<Owner>(read) { [pendingShelfRevision] owner, result, context in
      owner[keyPath: path].rest()
      switch result {
      case .success(let value):
        guard take(&owner, value, read, &context) else { return owner[keyPath: path].expire() }
        owner[keyPath: path].failure = nil
      case .failure(let error):
        _ = take(&owner, nil, read, &context)
        owner[keyPath: path].failure = error
        context.report(error)
      }
      owner[keyPath: path].lastQuery = read.query
      owner[keyPath: path].lastRevision = read.revision
      owner[keyPath: path].lastShelfRevision = pendingShelfRevision
    }
    return [subscription]
  }
}
