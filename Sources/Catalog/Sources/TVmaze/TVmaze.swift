import Platform

extension Service {
  package static let tvmaze: Service = .init(
    name: "TVmaze",
    credit: "Series without a key come from TVmaze, under CC BY-SA 4.0: https://www.tvmaze.com",
    idSource: .tvmaze,
    kinds: [.tv, .person, .season, .episode],
    rateLimit: .init(calls: 20, seconds: 10),
    backgroundSpacing: .milliseconds(600)
  )
}

extension Keys.Address {
  package static let tvmazeBaseURL: Keys.Address = .init(rawValue: "tvmazeBaseURL", standard: "https://api.tvmaze.com")
}

/// Shows from TVmaze. It has no charts, so its lists are drawn from its schedule and its index.
struct TVmaze: CatalogSource {
  private static let scheduleDays: Int = 14
  /// How many pages of the index are read when most of each is then thrown away.
  private static let narrowedDepth: Int = 10

  let keys: Keys
  let audience: Audience

  var service: Service { .tvmaze }
  var addresses: [Keys.Address] { [.tvmazeBaseURL] }

  func heading(for listing: Listing) -> String? {
    switch listing {
    case .trendingTV: "Series on Air"
    case .topTV: "Highly Rated Series"
    case .upcoming: "Airing Next"
    case .search(_, .tv, _), .search(_, .person, _): "Results"
    case .selection(let selection) where selection.kind == .tv && selection.goesByCards: selection.heading
    default: nil
    }
  }

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    let page: Int = token.flatMap(Int.init) ?? 0
    switch listing {
    case .search(let text, .person, _):
      return SourceBatch(
        items: try await fetch(
          endpoint("/search/people", [("q", text)]) { $0.array?.compactMap { TVmazeReader.person($0["person"]) } }))
    case .search(let text, _, let year):
      let shows: [Item] = try await fetch(
        endpoint("/search/shows", [("q", text)]) { $0.array?.compactMap { TVmazeReader.show($0["show"]) } })
      return SourceBatch(items: shows.filter { year == nil || $0.year == year })
    case .trendingTV, .upcoming:
      let daysAhead: Int = if listing == .upcoming { page + 1 } else { -page }
      let shows: [Item] = try await schedule(daysAhead: daysAhead, using: fetch)
      return SourceBatch(items: shows, next: page + 1, isLast: page + 1 >= Self.scheduleDays)
    default:
      guard let shows = try await index(page: page, using: fetch) else { return SourceBatch(items: []) }
      guard case .selection(let selection) = listing else {
        return SourceBatch(items: shows.filter { ($0.rating ?? 0) >= 8 }, next: String(page + 1))
      }
      return SourceBatch(items: shows.filter(selection.admits), next: page + 1, isLast: page + 1 >= Self.narrowedDepth)
    }
  }

  func knows(_ id: ItemID) -> Bool {
    (id.source == .tvmaze && id.kind != .episode) || (id.source == .imdb && id.kind == .tv)
  }

  func detail(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> Detail {
    if id.source == .imdb {
      let show: Item = try await fetch(endpoint("/lookup/shows", [("imdb", id.key)], read: TVmazeReader.show))
      return try await detail(of: show.id, using: fetch)
    }
    switch id.kind {
    case .season:
      return try await fetch(endpoint("/shows/\(id.showKey)/episodes") { TVmazeReader.season($0, id: id) })
    case .person:
      var detail = Detail(try await fetch(endpoint("/people/\(id.key)", read: TVmazeReader.person)))
      detail.parts = try await fetch(
        endpoint("/people/\(id.key)/castcredits", [("embed", "show")]) {
          $0.array?.compactMap { TVmazeReader.show($0["_embedded"]["show"]) }.uniqued(by: \.id)
        })
      return detail
    default:
      let parts: WebAddress.Query = ["cast", "crew", "seasons", "nextepisode"].map { ("embed%5B%5D", $0) }
      return try await fetch(endpoint("/shows/\(id.key)", parts, read: TVmazeReader.detail))
    }
  }

  func shows(withTVDBID id: String, using fetch: Fetcher) async throws(CatalogError) -> [Item]? {
    let show: Item? = try await fetch.ifFound(endpoint("/lookup/shows", [("thetvdb", id)], read: TVmazeReader.show))
    return show.map { [$0] } ?? []
  }

  func episodes(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> EpisodeGuide? {
    let show: Detail = try await detail(of: id, using: fetch)
    let list: Endpoint<[Episode]> = endpoint("/shows/\(show.item.id.key)/episodes", [("specials", "1")]) {
      $0.array?.compactMap(TVmazeReader.episode)
    }
    let fetchList: Fetcher = fetch.withOwnHistory()
    let episodes: [Episode] = try await fetchList(list)
    return EpisodeGuide(episodes, of: show, matchesDetails: !fetchList.hasOlderAnswers(than: fetch))
  }

  /// One page of the index of all shows, the best rated first. Nil past its end, which only a 404 marks.
  private func index(page: Int, using fetch: Fetcher) async throws(CatalogError) -> [Item]? {
    let shows: Endpoint<[Item]> = endpoint("/shows", [("page", String(page))], hours: 24) {
      $0.array?.compactMap(TVmazeReader.show)
    }
    return try await fetch.ifFound(shows)?.sorted { ($0.rating ?? 0) > ($1.rating ?? 0) }
  }

  /// The notable shows of one day, broadcast in the user's country or streamed anywhere, best known first.
  private func schedule(daysAhead: Int, using fetch: Fetcher) async throws(CatalogError) -> [Item] {
    let today: Day = fetch.today
    func part(_ path: String, country: String) -> Endpoint<[TVmazeReader.Airing]> {
      let query: WebAddress.Query = [("country", country), ("date", today.adding(days: daysAhead).description)]
      var part: Endpoint<[TVmazeReader.Airing]> = endpoint(path, query) { $0.array?.compactMap(TVmazeReader.airing) }
      part.cacheName = "\(keys[.tvmazeBaseURL])\(path) \(country) \(daysAhead)"
      return part
    }
    let web: Endpoint<[TVmazeReader.Airing]> = part("/schedule/web", country: "")
    async let streamed = Result(awaiting: { () async throws(CatalogError) in try await fetch.ifFound(web) })
    var airings: [TVmazeReader.Airing] = try await fetch(part("/schedule", country: audience.region))
    airings += try await streamed.get() ?? []
    let notable: [TVmazeReader.Airing] = airings.sorted { $0.weight > $1.weight }.uniqued(by: \.show.id)
    guard daysAhead > 0 else { return notable.prefix(40).map(\.show) }
    return notable.filter { $0.episode.date > today }.prefix(12).map { airing in
      var show: Item = airing.show
      show.date = airing.episode.date
      show.note = airing.episode.label
      return show
    }
  }

  private func endpoint<Value>(
    _ path: String, _ query: WebAddress.Query = [], hours: Double = 1, read: @escaping @Sendable (JSON) -> Value?
  ) -> Endpoint<Value> {
    Endpoint(service, WebAddress.make(keys[.tvmazeBaseURL], path, query), caching: .onDisk(hours: hours), read: read)
  }
}
