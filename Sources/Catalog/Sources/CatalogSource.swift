/// A service, or the built-in catalogue, turned into items. A service's own shapes never leave its folder.
protocol CatalogSource: Sendable {
  var service: Service { get }
  /// The key that it uses, if any, and the addresses that keys.json may replace.
  var secret: Keys.Secret? { get }
  var addresses: [Keys.Address] { get }

  /// A name for the list that is true of this source. Nil if it has no such list.
  func heading(for listing: Listing) -> String?
  /// `token` is nil for the first batch, and then whatever the last one gave as `next`.
  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch

  func knows(_ id: ItemID) -> Bool
  func detail(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> Detail

  /// All the episodes of a show that it knows. Nil, the default, if it lists none.
  func episodes(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> EpisodeGuide?
  /// The titles that have an IMDb id, of whatever kind. Nil, the default, if it has no such search.
  func titles(withIMDbID id: String, using fetch: Fetcher) async throws(CatalogError) -> [Item]?
  /// The show that has an id of TheTVDB's, as a list of none or one. Nil, the default, if it has no such search.
  func shows(withTVDBID id: String, using fetch: Fetcher) async throws(CatalogError) -> [Item]?
  /// The episode that has another service's id, in the same way.
  func episodes(withID id: ForeignEpisodeID, using fetch: Fetcher) async throws(CatalogError) -> [FoundEpisode]?
  /// The other orders of a show's episodes, without their seasons. Nil, the default, if it has no such thing.
  func orders(of show: ItemID, using fetch: Fetcher) async throws(CatalogError) -> [EpisodeOrder]?
  /// One of those in full.
  func order(withID id: String, using fetch: Fetcher) async throws(CatalogError) -> EpisodeOrder?
  /// What a name may stand for. Nil if it can't search that kind. By default, that is its ordinary search.
  func candidates(for search: TitleSearch, using fetch: Fetcher) async throws(CatalogError) -> Candidates?
  /// What an address on the service's own site points to. Nil by default.
  func link(at address: PastedAddress) -> Link?

  /// Asks one cheap question that proves the address and the key. By default, that is its first named list.
  func check(using fetch: Fetcher) async throws(CatalogError)
}

extension CatalogSource {
  var secret: Keys.Secret? { nil }
  var addresses: [Keys.Address] { [] }

  func titles(withIMDbID id: String, using fetch: Fetcher) async throws(CatalogError) -> [Item]? { nil }

  func episodes(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> EpisodeGuide? { nil }

  func shows(withTVDBID id: String, using fetch: Fetcher) async throws(CatalogError) -> [Item]? { nil }

  func episodes(withID id: ForeignEpisodeID, using fetch: Fetcher) async throws(CatalogError) -> [FoundEpisode]? { nil }

  func orders(of show: ItemID, using fetch: Fetcher) async throws(CatalogError) -> [EpisodeOrder]? { nil }

  func order(withID id: String, using fetch: Fetcher) async throws(CatalogError) -> EpisodeOrder? { nil }

  func candidates(for search: TitleSearch, using fetch: Fetcher) async throws(CatalogError) -> Candidates? {
    guard let kind = search.kind else { return nil }
    let listing: Listing = .search(search.name, in: kind, year: search.year)
    guard heading(for: listing) != nil else { return nil }
    return Candidates(try await batch(of: listing, from: nil, using: fetch).items.map { Candidate($0) })
  }

  func link(at address: PastedAddress) -> Link? { nil }

  func check(using fetch: Fetcher) async throws(CatalogError) {
    let listing: Listing? = Listing.named.map(\.listing).first { heading(for: $0) != nil }
    _ = try await batch(of: found(listing), from: nil, using: fetch)
  }

  func found<Value>(_ value: Value?) throws(CatalogError) -> Value {
    guard let value else { throw CatalogError(.notFound, service) }
    return value
  }
}
