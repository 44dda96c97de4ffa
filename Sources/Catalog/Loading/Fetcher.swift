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

  let client: APIClient
  let memory: Locked<Cache<String, Copy>>
  let disk: DiskCache?
  let time: TimeSource
  let isOffline: Bool
  private(set) var freshness: Freshness = .recent
  private var record: Locked<(oldest: Date?, outage: CatalogError?)> = .init((nil, nil))

  init(client: APIClient, memoryBytes: Int, disk: DiskCache?, time: TimeSource, isOffline: Bool) {
    self.client = client
    self.disk = disk
    self.time = time
    self.isOffline = isOffline
    memory = Locked(Cache(capacity: memoryBytes))
  }

  var today: Day { Day(localAt: time.now()) }

  /// When its oldest answer was fetched, and the outage that made it use an old copy.
  var history: (oldest: Date?, outage: CatalogError?) { record.withLock { $0 } }

  /// A fetcher with the same caches and an empty history.
  func with(freshness: Freshness) -> Fetcher {
    var fetcher: Fetcher = self
    fetcher.freshness = freshness
    fetcher.record = Locked((nil, nil))
    return fetcher
  }

  /// Whether one of its answers was a copy from before the other's answers were fetched.
  func hasOlderAnswers(than other: Fetcher) -> Bool {
    guard let own = history.oldest, let others = other.history.oldest else { return false }
    return own < others
  }

  func callAsFunction<Value>(_ endpoint: Endpoint<Value>) async throws(CatalogError) -> Value {
    if isOffline || freshness == .stored {
      let missing = CatalogError(.notCached, endpoint.service)
      let outage: CatalogError? = if isOffline { missing } else { nil }
      guard let value = stored(endpoint, maximumAge: .infinity, outage: outage) else { throw missing }
      return value
    }
    if freshness == .recent, let value = stored(endpoint, maximumAge: Self.maximumDiskAge(for: endpoint.caching)) {
      return value
    }
    do { return try await download(endpoint) } catch {
      let failure: CatalogError = client.failure(of: endpoint, error)
      guard freshness == .recent, failure.isOutage, let value = stored(endpoint, maximumAge: .infinity, outage: failure)
      else { throw failure }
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
    do { return try await with(freshness: freshness)(endpoint) } catch {
      guard error.reason != .cancelled else { throw error }
      return nil
    }
  }

  private func download<Value>(_ endpoint: Endpoint<Value>) async throws(CatalogError.Reason) -> Value {
    let key: String = endpoint.cacheKey
    // Several addresses may share one cache entry, and a tag speaks only for its own.
    let owner: String = String(endpoint.url.stableHash, radix: 36) + " "
    var kept: Copy? = memory.withLock { $0.peek(key) } ?? disk?.read(key, now: time.now())
    if kept?.tag?.hasPrefix(owner) != true { kept = nil }
    let keptTag: String? = kept?.tag.map { String($0.dropFirst(owner.count)) }
    var response: Response = try await client.response(to: endpoint, tag: keptTag)
    if response.status == 304, let kept {
      response.body = kept.body
      response.tag = keptTag
    }
    // Decoded first, so that a sign-in page is never cached.
    let value: Value = try endpoint.decode(response.body)
    let now: Date = time.now()
    let copy = Copy(body: response.body, date: now, tag: response.tag.map { owner + $0 })
    memory.withLock {
      $0.insert(copy, for: key, cost: copy.body.capacity + 256, expiry: now + endpoint.caching.seconds)
    }
    disk?.write(copy.body, tag: copy.tag, for: key, now: now)
    note(now, outage: nil)
    return value
  }

  private static func maximumDiskAge(for caching: CachePolicy) -> TimeInterval {
    if case .onDisk = caching { caching.seconds } else { 0 }
  }

  /// Memory is used until it expires, and disk up to `maximumAge`.
  private func stored<Value>(_ endpoint: Endpoint<Value>, maximumAge: TimeInterval, outage: CatalogError? = nil)
    -> Value?
  {
    let key: String = endpoint.cacheKey
    let now: Date = time.now()
    var copy: Copy? = memory.withLock { $0.use(key, at: now) }
    if copy == nil, maximumAge > 0, let kept = disk?.read(key, now: now), now.timeIntervalSince(kept.date) < maximumAge
    {
      copy = kept
    }
    guard let copy, let value = try? endpoint.decode(copy.body) else { return nil }
    note(copy.date, outage: outage)
    return value
  }

  private func note(_ date: Date, outage: CatalogError?) {
    record.withLock { $0 = (min($0.oldest ?? date, date), $0.outage ?? outage) }
  }
}
