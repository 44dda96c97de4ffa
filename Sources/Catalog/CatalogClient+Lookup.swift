import Platform

/// Finding one title by what is known of it.
extension CatalogClient {
  private var liveSources: [any CatalogSource] {
    if setup.isOffline { return [] }
    return sources.filter { !$0.service.isBuiltIn }
  }

  private var hasTitleService: Bool { services.contains { !$0.isBuiltIn && $0.kinds.contains(where: \.isTitle) } }

  /// The least time between background requests for items of a kind, which leaves the user some of the allowance.
  package func spacing(for kind: Kind) -> Duration {
    services.filter { $0.kinds.contains(kind) }.map(\.backgroundSpacing).max() ?? .zero
  }

  package func titles(withIMDbID id: String, kind: Kind?) async throws(CatalogError) -> [Item]? {
    guard hasTitleService else { return nil }
    for source in sources {
      if let titles = try await source.titles(withIMDbID: id, using: fetcher.with(freshness: .recent)) { return titles }
    }
    for kind in kind.map({ [$0] }) ?? [.tv, .movie] {
      do { return [try await detail(of: ItemID(.imdb, kind, id)).item] } catch {
        guard error.reason == .notFound else { throw error }
      }
    }
    return []
  }

  package func shows(withTVDBID id: String) async throws(CatalogError) -> [Item]? {
    for source in liveSources {
      if let shows = try await source.shows(withTVDBID: id, using: fetcher.with(freshness: .recent)) { return shows }
    }
    return nil
  }

  package func episodes(withID id: ForeignEpisodeID) async throws(CatalogError) -> [FoundEpisode]? {
    for source in liveSources {
      if let found = try await source.episodes(withID: id, using: fetcher.with(freshness: .recent)) { return found }
    }
    return nil
  }

  /// Nil if no source in use has other orders.
  package func orders(of show: Item) async throws(CatalogError) -> [EpisodeOrder]? {
    for source in liveSources {
      guard let id = show.allIDs.first(where: source.knows) else { continue }
      if let orders = try await source.orders(of: id, using: fetcher.with(freshness: .recent)) { return orders }
    }
    return nil
  }

  package func order(withID id: String) async throws(CatalogError) -> EpisodeOrder? {
    for source in liveSources {
      if let order = try await source.order(withID: id, using: fetcher.with(freshness: .recent)) { return order }
    }
    return nil
  }

  /// Where no one source has both films and shows, a search for either asks one for each.
  package func candidates(for search: TitleSearch) async throws(CatalogError) -> Candidates? {
    var bounded: TitleSearch = search
    bounded.name = String(search.name.prefix(Limits.queryLength))
    for source in liveSources {
      if let found = try await source.candidates(for: bounded, using: fetcher.with(freshness: .recent)) { return found }
    }
    guard search.kind == nil else { return nil }
    guard let films = try await candidates(for: TitleSearch(name: search.name, kind: .movie)) else { return nil }
    let shows: Candidates? = try await candidates(for: TitleSearch(name: search.name, kind: .tv))
    return Candidates(films.list + (shows?.list ?? []))
  }

  package func detail(of item: Item) async throws(CatalogError) -> Detail {
    do { return try await detail(ofAny: item.allIDs, freshness: .recent) } catch {
      // One item that needs a key must not stop the upkeep of all the others.
      if error.reason == .keyMissing { throw CatalogError(.notFound, error.service) }
      throw error
    }
  }

  /// A file that `isWhole` refuses is the error `unreadable`, and is neither cached nor taken from the cache.
  package func file(of picture: Picture, width: Int, isWhole: @escaping @Sendable (Bytes) -> Bool)
    async throws(CatalogError) -> Bytes
  {
    try await images.download(picture, at: picture.url(forWidth: width), isWhole: isWhole)
  }
}
