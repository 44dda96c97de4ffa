import Platform

/// How new an answer must be.
package enum Freshness: Hashable, Sendable {
  /// Any stored copy, and never the network.
  case stored
  /// A recent copy, else the network, else during an outage any stored copy.
  case recent
  /// The network.
  case latest
}

/// Answers endpoints from memory, disk or the network, and notes how old its answers were.
struct Fetcher: Sendable {
  typealias Copy = DiskCache.Copy

  struct History {
    /// When the oldest answer was fetched.
    var oldest: Date?
    /// The first outage that made the fetcher use an old copy.
    var outage: CatalogError?
  }

  private struct Stored {
    let copy: Copy
    /// Whether it is new enough to stand in for asking again.
    let isRecent: Bool
  }

  let client: APIClient
  let memory: Locked<Cache<String, Copy>>
  let disk: DiskCache?
  let time: TimeSource
  let isOffline: Bool
  private(set) var freshness: Freshness = .recent
  private var record: Locked<History> = .init(History())

  init(client: APIClient, memoryBytes: Int, disk: DiskCache?, time: TimeSource, isOffline: Bool) {
    self.client = client
    self.disk = disk
    self.time = time
    self.isOffline = isOffline
    memory = Locked(Cache(capacity: memoryBytes))
  }

  var today: Day { Day(localAt: time.now()) }

  var history: History { record.withLock { $0 } }

  /// A fetcher with the same caches and an empty history.
  func with(freshness: Freshness) -> Fetcher {
    var fetcher: Fetcher = self
    fetcher.freshness = freshness
    fetcher.record = Locked(History())
    return fetcher
  }

  /// The same fetcher with an empty history, for answers whose age must not count with the others.
  func withOwnHistory() -> Fetcher { with(freshness: freshness) }

  /// Whether one of its answers was a copy from before the other's answers were fetched.
  func hasOlderAnswers(than other: Fetcher) -> Bool {
    guard let own = history.oldest, let others = other.history.oldest else { return false }
    return own < others
  }

  func callAsFunction<Value>(_ endpoint: Endpoint<Value>) async throws(CatalogError) -> Value {
    if isOffline || freshness == .stored {
      let missing = CatalogError(.notCached, endpoint.service)
      let outage: CatalogError? = if isOffline { missing } else { nil }
      guard let value = anyStoredValue(for: endpoint, outage: outage) else { throw missing }
      return value
    }
    let earlier: Copy?
    if freshness == .recent {
      let stored: Stored? = stored(for: endpoint)
      if let stored, stored.isRecent, let value = decode(stored.copy, for: endpoint) { return value }
      earlier = stored?.copy
    } else {
      earlier = memory.withLock { $0.peek(endpoint.cacheKey) } ?? disk?.read(endpoint.cacheKey, now: time.now())
    }
    do { return try await download(endpoint, unlessSameAs: earlier) } catch {
      let failure: CatalogError = client.failure(of: endpoint, error)
      guard freshness == .recent, failure.mayBeOutage, let value = anyStoredValue(for: endpoint, outage: failure) else {
        throw failure
      }
      return value
    }
  }

  /// Nil where the service says that there is no such thing.
  func ifFound<Value>(_ endpoint: Endpoint<Value>) async throws(CatalogError) -> Value? {
    do { return try await self(endpoint) } catch {
      guard error.reason == .notFound else { throw error }
      return nil
    }
  }

  /// For what only adds to an answer, which is better shown without it than not at all.
  func ifAvailable<Value>(_ endpoint: Endpoint<Value>) async throws(CatalogError) -> Value? {
    do { return try await withOwnHistory()(endpoint) } catch {
      guard error.reason != .cancelled else { throw error }
      return nil
    }
  }

  /// If `earlier` has a tag, the service may answer that nothing has changed, and its body is then used again.
  private func download<Value>(_ endpoint: Endpoint<Value>, unlessSameAs earlier: Copy?)
    async throws(CatalogError.Reason) -> Value
  {
    let key: String = endpoint.cacheKey
    // Several addresses may share one cache entry, so a tag is stored with the address that it is valid for.
    let owner: String = "\(String(endpoint.url.stableHash, radix: 36)) "
    let kept: Copy? = if earlier?.tag?.hasPrefix(owner) == true { earlier } else { nil }
    let keptTag: String? = kept?.tag.map { String($0.dropFirst(owner.count)) }
    var response: Response = try await client.response(to: endpoint, tag: keptTag)
    let value: Value
    if response.status == 304, let kept {
      // A copy that was damaged on disk would otherwise be confirmed for ever.
      guard let same = try? endpoint.decode(kept.body) else { return try await download(endpoint, unlessSameAs: nil) }
      value = same
      response.body = kept.body
      response.tag = keptTag
    } else {
      // Decoded first, so that a sign-in page is never cached.
      value = try endpoint.decode(response.body)
    }
    let now: Date = time.now()
    let copy = Copy(body: response.body, date: now, tag: response.tag.map { owner + $0 })
    memory.withLock {
      $0.insert(copy, for: key, cost: copy.body.capacity + 256, expiry: now + endpoint.caching.seconds)
    }
    disk?.write(copy.body, tag: copy.tag, for: key, now: now)
    note(now, outage: nil)
    return value
  }

  /// The copy in memory until that expires, and otherwise the one on disk, however old.
  private func stored<Value>(for endpoint: Endpoint<Value>) -> Stored? {
    let key: String = endpoint.cacheKey
    let now: Date = time.now()
    if let copy = memory.withLock({ $0.use(key, at: now) }) { return Stored(copy: copy, isRecent: true) }
    guard let copy = disk?.read(key, now: now) else { return nil }
    return Stored(copy: copy, isRecent: now.timeIntervalSince(copy.date) < endpoint.caching.secondsOnDisk)
  }

  private func anyStoredValue<Value>(for endpoint: Endpoint<Value>, outage: CatalogError?) -> Value? {
    guard let stored = stored(for: endpoint) else { return nil }
    return decode(stored.copy, for: endpoint, outage: outage)
  }

  /// A copy that can't be decoded counts as no copy. One that can is noted in the history.
  private func decode<Value>(_ copy: Copy, for endpoint: Endpoint<Value>, outage: CatalogError? = nil) -> Value? {
    guard let value = try? endpoint.decode(copy.body) else { return nil }
    note(copy.date, outage: outage)
    return value
  }

  private func note(_ date: Date, outage: CatalogError?) {
    record.withLock { history in
      history.oldest = min(history.oldest ?? date, date)
      history.outage = history.outage ?? outage
    }
  }
}
