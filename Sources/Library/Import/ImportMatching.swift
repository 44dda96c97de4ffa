import Catalog

/// Asks the services about an import's rows at their own pace, and gives up on them when they cannot be used.
struct ImportMatching {
  private var matcher: TitleMatcher?
  private let pause: @Sendable (Duration) async throws -> Void
  private var asked: Set<ItemID> = []
  private var failuresInARow: Int = 0
  private var failure: CatalogError?

  init(lookup: (any TitleLookup)?, pause: @escaping @Sendable (Duration) async throws -> Void) {
    (matcher, self.pause) = (lookup.map(TitleMatcher.init), pause)
  }

  func wants(_ row: ImportRow) -> Bool {
    matcher != nil && row.item.kind.isTitle && row.item.isAmbiguous != true && row.item.standing == .placeholder
      && !asked.contains(row.item.id)
  }

  /// The row's item, as the services know it if they do. Throws only when cancelled.
  mutating func match(_ row: ImportRow, triesLeft: Int = 3) async throws -> Item {
    asked.insert(row.item.id)
    if let wait = matcher?.pace.settle(), wait > .zero { try await pause(wait) }
    do throws(CatalogError) {
      let answer: TitleMatcher.Answer? = try await matcher?.match(row.item)
      failuresInARow = 0
      if answer == .noLiveSource { matcher = nil }
      if case .found(let match) = answer { return match.completed(by: row.item) }
      var item: Item = row.item
      if answer == .ambiguous { item.isAmbiguous = true }
      return item
    } catch {
      try Task.checkCancellation()
      matcher?.pace.count(row.item.kind)
      if error.reason == .rateLimited && triesLeft > 1 {
        try await pause(.seconds(10))
        return try await match(row, triesLeft: triesLeft - 1)
      }
      if error.reason != .notFound { failuresInARow += 1 }
      if error.stopsWork || failuresInARow == 5 { (matcher, failure) = (nil, error) }
      return row.item
    }
  }

  func note(unmatched: Int) -> String? {
    let later: String = "Unmatched titles are kept under their own names, and matched later while Blossom is online."
    if let failure { return "\(failure) \(later)" }
    guard unmatched > 0 else { return nil }
    return matcher == nil
      ? later : "Unmatched titles fit no title, or more than one. They are kept under their own names."
  }
}
