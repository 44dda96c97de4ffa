import Catalog
import Library
import Platform

/// Does the jobs and the changes that the state describes, away from the main actor.
struct Worker: Sendable {
  let catalog: CatalogClient
  let downloads: LibraryStore

  private var time: TimeSource { catalog.setup.time }

  /// Gives the job's answer, or nil if it was cancelled. `early` takes a stored answer to show meanwhile.
  func perform(_ job: Job, early: @Sendable (Reply) async -> Void) async -> Event? {
    switch job {
    case .page(let request):
      if let stored = await storedPage(for: request) { await early(.storedPage(request, stored)) }
      return .reply(.page(request, await catalog.answer(request)))
    case .detail(let item, let freshness):
      if let saved = try? await downloads.detail(of: item) { await early(.savedDetail(job, saved)) }
      return .reply(
        .detail(job, await Result { () async throws(CatalogError) in try await detail(of: item, freshness) }))
    case .trailer(let title, let detail):
      let saved: Detail? = detail == nil ? try? await downloads.detail(of: title) : nil
      return .trailer(
        await catalog.trailer(for: title, known: detail ?? (saved?.trailer == nil ? nil : saved)), for: title)
    case .window(let query, let range, let kept, _):
      var position: Int?
      if let kept { position = try? await downloads.position(of: kept, in: query) }
      let offset: Int = position.map { max(0, $0 - range.count / 2) } ?? range.lowerBound
      let window: Result<LibraryWindow, StoreError> = await Result { () async throws(StoreError) in
        try await downloads.window(query, offset: offset, limit: range.count)
      }
      return .reply(.window(job, window, position: position))
    case .savedUpcoming(let day, _):
      return .reply(.savedUpcoming(job, (try? await downloads.upcoming(from: day, limit: 200)) ?? []))
    case .savedCount: return .reply(.savedCount(job, try? await downloads.count()))
    case .timer(let timer):
      guard (try? await time.sleep(duration(of: timer))) != nil else { return nil }
      return .reply(.timer(timer))
    }
  }

  /// Says that a change was made only once it is on disk.
  func apply(_ change: DownloadsChange) async -> Event {
    func done(_ text: String) -> Event { .notice(Notice(text: text)) }
    do {
      switch change {
      case .save(let item, let detail):
        let isNew: Bool = try await downloads.save(item, detail: detail ?? (item.isWhole ? Detail(item) : nil))
        return done(isNew ? Words.saved(item) : Words.alreadySaved(item))
      case .remove(let item):
        return try await downloads.remove(item.id).map(Event.removed) ?? done(Words.alreadyDeleted(item))
      case .restore(let removed):
        try await downloads.restore(removed)
        return done(Words.restored(removed.item))
      case .watched(let item, let day):
        try await downloads.setWatched(day, for: item)
        return done(Words.watched(item, day != nil))
      case .rate(let item, let rating):
        try await downloads.setRating(rating, for: item)
        return done(Words.rated(item, rating))
      }
    } catch {
      // What could not be brought back stays there to undo.
      guard case .restore(let removed) = change else {
        return .notice(Notice(text: error.description, isProblem: true))
      }
      return .notRestored(removed, error)
    }
  }

  func marks(of items: [Item], version: Int) async -> Event {
    .marks(of: items.map(\.id), (try? await downloads.marks(for: items)) ?? [:], version: version)
  }

  /// A search gets no such preview: results that changed under the user's hand would be worse than a short wait.
  private func storedPage(for request: Pager.Request) async -> Page? {
    if case .search = request.listing { return nil }
    guard request.cursor == nil, request.freshness == .recent, request.listing != .downloads else { return nil }
    var stored: Pager.Request = request
    stored.freshness = .stored
    return try? await catalog.answer(stored).get()
  }

  private func detail(of item: Item, _ freshness: Freshness) async throws(CatalogError) -> Detail? {
    guard !item.isWhole, catalog.canDescribe(item) else { return nil }
    return try await catalog.detail(ofAny: item.allIDs, freshness: freshness)
  }

  func duration(of timer: Timer) -> Duration {
    switch timer {
    case .debounce: .milliseconds(500)
    case .notice(_, let seconds): .seconds(seconds)
    // A little over, so that it never wakes just short of midnight.
    case .moment(let moment): .seconds(max(0, moment.timeIntervalSince(time.now())) + 0.01)
    }
  }
}

extension Item {
  /// Whether its list said all that there is to say, so that asking would only spend a tight quota.
  /// YouTube's search cuts descriptions short with three dots.
  fileprivate var isWhole: Bool {
    kind == .photo || kind == .song || kind == .video && byline != nil && !overview.hasSuffix("...")
  }
}
