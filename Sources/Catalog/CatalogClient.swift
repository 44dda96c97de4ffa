import Platform

/// The way in to every source: lists, details and pictures. Cancelling a task aborts its requests.
public final class CatalogClient: Sendable {
  package struct Setup: Sendable {
    package var keys: Keys = .init()
    package var audience: Audience = .init()
    package var source: SourceChoice = .auto
    package var isOffline: Bool = false
    package var disk: DiskCache?
    package var log: RequestLog?
    package var certificates: String?
    package var time: TimeSource = .system
    /// Takes the place of libcurl.
    package var transport: (any Transport)?
    /// A copy of a picture that the caller keeps, which serves when the caches have none.
    package var keptPicture: ImageLoader.KeptPictures = { _, _ in nil }

    package init() {}
  }

  package let images: ImageLoader
  let fetcher: Fetcher
  /// Behind a lock because the user can change the region, which the sources hold too.
  private let current: Locked<(setup: Setup, sources: [any CatalogSource])>

  package var setup: Setup { current.withLock { $0.setup } }
  var sources: [any CatalogSource] { current.withLock { $0.sources } }

  /// With no key, titles come from the open sources, and with no network from the starter catalogue.
  /// `tmdbKey` is a v3 key or a v4 read token. Nothing is written to disk.
  public convenience init(tmdbKey: String? = nil, language: String = "en-US", region: String = "US") {
    var setup = Setup()
    setup.keys.secrets[.tmdbAPIKey] = Keys.secret(from: tmdbKey)
    setup.audience.language = Audience.language(language) ?? setup.audience.language
    setup.audience.region = Audience.region(region) ?? setup.audience.region
    self.init(setup)
  }

  package init(_ setup: Setup) {
    func fetcher(connections: Int, memoryBytes: Int) -> Fetcher {
      let transport: any Transport =
        setup.transport ?? CurlTransport(.init(connectionsPerHost: connections, certificates: setup.certificates))
      return Fetcher(
        client: APIClient(transport: transport, time: setup.time, log: setup.log), memoryBytes: memoryBytes,
        disk: setup.disk, time: setup.time, isOffline: setup.isOffline)
    }
    current = Locked((setup, SourceList.inUse(for: setup)))
    // Pictures have connections of their own, so that they never hold up data.
    self.fetcher = fetcher(connections: 8, memoryBytes: 1 << 20)
    images = ImageLoader(fetcher: fetcher(connections: 48, memoryBytes: 2 << 20), saved: setup.keptPicture)
  }

  package func move(to region: String) {
    current.withLock { current in
      current.setup.audience.region = region
      current.sources = SourceList.inUse(for: current.setup)
    }
  }

  /// Tries a key on its service and, if it is accepted, stores it in `path` and uses it from now on.
  package func adopt(_ key: String, as secret: Keys.Secret, storingIn path: String) async throws(SettingsError) {
    var trial: Setup = setup
    trial.keys.secrets[secret] = key
    if let failure = await CatalogClient(trial).check(secret.service) {
      throw SettingsError(
        failure.reason == .keyRejected ? "\(secret.service.name) rejected that key." : failure.description)
    }
    try SettingsFile(path: path, mustExist: false).store(key, as: secret.rawValue)
    current.withLock { current in
      current.setup.keys.secrets[secret] = key
      current.sources = SourceList.inUse(for: current.setup)
    }
  }

  /// The first page of a list, or the one that `cursor` leads to. Pages may repeat an item.
  public func page(of listing: Listing, at cursor: Page.Cursor? = nil) async throws(CatalogError) -> Page {
    try await page(of: listing, at: cursor, freshness: .recent)
  }

  /// The start of a list, without repeats, over as many pages as it takes.
  public func items(in listing: Listing, limit: Int = 20) async throws(CatalogError) -> [Item] {
    let pager: Pager = await fill(Pager(listing), to: limit)
    if let failure = pager.failure { throw failure }
    return Array(pager.items.prefix(max(0, limit)))
  }

  public func detail(of id: ItemID) async throws(CatalogError) -> Detail {
    try await detail(ofAny: [id], freshness: .recent)
  }

  /// A list read until it holds `count` items, ends or fails.
  package func fill(_ pager: Pager, to count: Int) async -> Pager { await Self.fill(pager, to: count, with: answer) }

  package static func fill(
    _ pager: Pager, to count: Int, with answer: (Pager.Request) async -> Result<Page, CatalogError>
  )
    async -> Pager
  {
    var pager: Pager = pager
    while pager.items.count < count {
      pager.loadMore(near: pager.items.count)
      guard let request = pager.request else { break }
      pager.receive(await answer(request), for: request)
    }
    return pager
  }

  package func answer(_ request: Pager.Request) async -> Result<Page, CatalogError> {
    await Result { () async throws(CatalogError) in
      try await page(of: request.listing, at: request.cursor, freshness: request.freshness)
    }
  }

  /// What a list is called, and whose it is, before its first page says so.
  package func expectedOrigin(of listing: Listing) -> PageOrigin? {
    for source in sources {
      if let heading = source.heading(for: listing) { return PageOrigin(service: source.service, heading: heading) }
    }
    return nil
  }

  package var services: [Service] { sources.map(\.service) }

  package var hasTMDB: Bool { services.contains(.tmdb) }

  /// Asks a service one cheap question over the network. Nil if it answered.
  package func check(_ service: Service) async -> CatalogError? {
    guard let source = SourceList.all(for: setup).first(where: { $0.service == service }) else {
      return CatalogError(.notFound, service)
    }
    do { try await source.check(using: fetcher.with(freshness: .latest)) } catch { return error }
    return nil
  }

  func page(of listing: Listing, at cursor: Page.Cursor?, freshness: Freshness) async throws(CatalogError) -> Page {
    if case .selection(let selection) = listing, let person = selection.person {
      let work: [Item] = try await detail(ofAny: [person], freshness: freshness).parts
      let service: Service = services.first { $0.idSource == person.source } ?? sources[0].service
      return Page(items: work, origin: PageOrigin(service: service, heading: selection.heading))
    }
    if case .search(let text, let kind, let year) = listing {
      guard text.utf8.count <= Limits.queryBytes, text.count <= Limits.queryLength else {
        throw CatalogError(.queryTooLong, sources[0].service)
      }
      if year == nil { return try await search(text, in: kind, at: cursor, freshness: freshness) }
    }
    return try await sourcePage(of: listing, at: cursor, freshness: freshness)
  }

  /// Asks each source that has the list in turn, so that the starter catalogue stands in for one that fails.
  func sourcePage(of listing: Listing, at cursor: Page.Cursor?, freshness: Freshness) async throws(CatalogError) -> Page
  {
    var failure: CatalogError?
    for source in sources where cursor == nil || cursor?.source == source.service.name {
      guard let heading = source.heading(for: listing) else { continue }
      let fetch: Fetcher = fetcher.with(freshness: freshness)
      do {
        let batch: SourceBatch = try await source.batch(of: listing, from: cursor?.token, using: fetch)
        var origin = PageOrigin(
          service: source.service, heading: batch.heading ?? heading, remark: batch.remark,
          fetched: fetch.history.oldest)
        if freshness != .stored { origin.failure = failure ?? fetch.history.outage }
        let next: Page.Cursor? = batch.next.map { Page.Cursor(source: source.service.name, token: $0) }
        return Page(items: batch.items, next: next, origin: origin)
      } catch {
        if error.reason == .cancelled { throw error }
        failure = failure ?? error
      }
    }
    throw failure ?? CatalogError(.keyMissing, SourceList.mostCompleteService)
  }
}
