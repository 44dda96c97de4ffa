import Catalog

/// Asks the services about an import's titles at their own pace, and gives up on them when they cannot be used.
struct ImportMatching {
  private static let mostFailuresInARow: Int = 5

  private let library: LibraryStore
  private let pause: @Sendable (Duration) async throws -> Void
  private var matcher: TitleMatcher?
  private var failuresInARow: Int = 0
  private var failure: CatalogError?

  init(_ library: LibraryStore, lookup: (any TitleLookup)?, pause: @escaping @Sendable (Duration) async throws -> Void)
  {
    self.library = library
    self.pause = pause
    matcher = lookup.map(TitleMatcher.init)
  }

  /// Throws only if the store fails or the task is cancelled.
  mutating func match(_ written: RowWriter, progress: Importer.ProgressHandler) async throws {
    guard matcher != nil else { return }
    let joined = Set(written.newTitles.filter(\.isJoined).map(\.id))
    let titles: [RecordID] = (written.newTitles.map(\.id) + written.knownTitles).uniqued { $0 }
    for (index, title) in titles.enumerated() where matcher != nil {
      try Task.checkCancellation()
      progress(.matching(done: index, total: titles.count))
      try await match(title, wasJustJoined: joined.contains(title))
    }
  }

  func note(unmatched: Int) -> String? {
    let later: String = "Unmatched titles are kept under their own names, and matched later while Blossom is online."
    if let failure { return "\(failure) \(later)" }
    guard unmatched > 0 else { return nil }
    guard matcher != nil else { return later }
    return "Unmatched titles fit no title, or more than one. They are kept under their own names."
  }

  private mutating func match(_ id: RecordID, wasJustJoined: Bool) async throws {
    guard let item = try await library.read({ try $0.holdings(of: id)?.item }), item.kind.isTitle else { return }
    if item.standing == .placeholder {
      guard item.isAmbiguous != true, let answer = try await answer(about: item) else { return }
      try await library.write(.otherChange) { try $0.take(answer, forEntryOf: id) }
    } else if wasJustJoined, let title = try await library.read({ try $0.title(id) }), !title.guess.isEmpty {
      // The saved title of that name may be only one of two that the service knows.
      guard let answer = try await answer(about: title.item) else { return }
      try await library.write(.otherChange) { try $0.take(answer, forGuessOf: id) }
    }
  }

  /// Nil if the services gave none.
  private mutating func answer(about item: Item, triesLeft: Int = 3) async throws -> TitleMatcher.Answer? {
    if let wait = matcher?.spacing.takeWait(), wait > .zero { try await pause(wait) }
    do throws(CatalogError) {
      let answer: TitleMatcher.Answer? = try await matcher?.match(item)
      failuresInARow = 0
      if answer == .noLiveSource { matcher = nil }
      return answer
    } catch {
      try Task.checkCancellation()
      matcher?.spacing.count(item.kind)
      if error.reason == .rateLimited && triesLeft > 1 {
        try await pause(.seconds(10))
        return try await answer(about: item, triesLeft: triesLeft - 1)
      }
      if error.reason != .notFound { failuresInARow += 1 }
      if error.stopsWork || failuresInARow == Self.mostFailuresInARow {
        matcher = nil
        failure = error
      }
      return nil
    }
  }
}
