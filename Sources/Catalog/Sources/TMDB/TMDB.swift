extension Service {
  package static let tmdb: Service = .init(
    name: "TMDB",
    credit: "This product uses the TMDB API but is not endorsed or certified by TMDB. Where to watch is by JustWatch.",
    keyPage: "https://www.themoviedb.org/settings/api",
    idSource: .tmdb,
    kinds: [.movie, .tv, .person, .season, .episode],
    rateLimit: .init(calls: 40, seconds: 1),
    backgroundSpacing: .milliseconds(30)
  )
}

extension Keys.Secret {
  package static let tmdbAPIKey: Keys.Secret = .init(
    rawValue: "tmdbAPIKey",
    variable: "TMDB_API_KEY",
    service: .tmdb,
    purpose: "charts, upcoming films, cast, trailers and where to watch (an API key or a read token)",
    address: .tmdbBaseURL
  )
}

extension Keys.Address {
  package static let tmdbBaseURL: Keys.Address = .init(
    rawValue: "tmdbBaseURL", standard: "https://api.themoviedb.org", impliedSuffix: "/3")
  package static let tmdbImageURL: Keys.Address = .init(
    rawValue: "tmdbImageURL", standard: "https://image.tmdb.org/t/p")
}

/// Movies, shows and people from TMDB's API, version 3.
struct TMDB: CatalogSource {
  let keys: Keys
  let audience: Audience

  var service: Service { .tmdb }
  var secret: Keys.Secret? { .tmdbAPIKey }
  var addresses: [Keys.Address] { [.tmdbBaseURL, .tmdbImageURL] }

  var reader: TMDBReader { TMDBReader(keys: keys, audience: audience) }

  func heading(for listing: Listing) -> String? {
    switch listing {
    case .trendingMovies: "Trending Movies"
    case .trendingTV: "Trending TV"
    case .topMovies: "Top Rated Movies"
    case .topTV: "Top Rated TV"
    case .upcoming: "Coming Soon"
    case .search(_, let kind, _) where kind.isTitle || kind == .person: "Results"
    case .selection(let selection): selection.heading
    default: nil
    }
  }

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    let page: Int = token.flatMap(Int.init) ?? 1
    let kind: String = listing.kind.rawValue
    let path: String
    // No region is sent, since TMDB would then give an old film the year of its local release.
    var query: WebAddress.Query = []
    switch listing {
    case .upcoming: return try await upcoming(window: page, using: fetch)
    case .topMovies, .topTV: path = "/\(kind)/top_rated"
    case .search(let text, .person, _): return try await people(named: text, page: page, using: fetch)
    case .search(let text, _, let year):
      path = "/search/\(kind)"
      query = Self.query(for: text, kind: listing.kind, year: year)
    case .selection(let selection): return try await discover(selection, page: page, using: fetch)
    default: path = "/trending/\(kind)/day"
    }
    return try await describedList(using: fetch) { (language: String) throws(CatalogError) in
      try list(path, query, kind: listing.kind, page: page, language: language)
    }
  }

  func knows(_ id: ItemID) -> Bool { (id.source == .tmdb && id.kind != .episode) || id.source == .imdb }

  func detail(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> Detail {
    let reader: TMDBReader = reader
    if id.source == .imdb {
      let titles: [Item]? = try await titles(withIMDbID: id.key, using: fetch)
      return try await detail(of: found(titles?.first { $0.kind == id.kind }).id, using: fetch)
    }
    switch id.kind {
    case .person:
      let path: String = "/person/\(id.key)"
      let query: WebAddress.Query = [("append_to_response", "combined_credits")]
      let person: Detail = try await fetch(endpoint(path, query, reader.person))
      return try await completed(
        person, inEnglish: endpoint(path, query, language: Self.english, reader.person), using: fetch)
    case .season:
      let path: String = "/tv/" + id.key.replacing("-", with: "/season/")
      return try await fetch(endpoint(path) { reader.season($0, id: id) })
    default: return try await title(id, using: fetch)
    }
  }

  private func title(_ id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> Detail {
    let path: String = "/\(id.kind.rawValue)/\(id.key)"
    let read: @Sendable (JSON) -> Detail? = { [reader] in reader.detail($0, kind: id.kind) }
    func request(cast: String) throws(CatalogError) -> Endpoint<Detail> {
      let ratings: String = if id.kind == .tv { "content_ratings" } else { "release_dates" }
      let query: WebAddress.Query = [
        ("append_to_response", "videos,\(cast),recommendations,watch/providers,external_ids,\(ratings)"),
        ("include_video_language", [String(language.prefix(2)), "en", "null"].uniqued { $0 }.joined(separator: ",")),
      ]
      return try endpoint(path, query, read)
    }
    var detail: Detail
    // A show's plain credits are only its latest season's, but all of a soap's guests can pass the limit of a reply.
    do { detail = try await fetch(request(cast: id.kind == .tv ? "aggregate_credits" : "credits")) } catch {
      guard error.reason == .tooLarge, id.kind == .tv else { throw error }
      detail = try await fetch(request(cast: "credits"))
    }
    let english: Endpoint<Detail> = try endpoint(
      path, [("append_to_response", "recommendations")], language: Self.english, read)
    detail = try await completed(detail, inEnglish: english, using: fetch)
    if let collection = detail.collection { detail.collection = try await completed(collection, using: fetch) }
    return try await withUsualLength(detail, at: path, using: fetch)
  }

  func check(using fetch: Fetcher) async throws(CatalogError) {
    _ = try await fetch(endpoint("/authentication") { $0["success"].flag })
  }

  func list(_ path: String, _ query: WebAddress.Query, kind: Kind, page: Int, language: String? = nil)
    throws(CatalogError) -> Endpoint<SourceBatch>
  {
    try endpoint(path, query + [("page", String(page))], language: language) { [reader] json in
      guard let rows = json["results"].array else { return nil }
      // TMDB refuses pages past 500, whatever total it gives.
      let isLast: Bool = rows.isEmpty || page >= min(json["total_pages"].integer ?? 500, 500)
      return SourceBatch(items: reader.items(json["results"], kind: kind), next: page + 1, isLast: isLast)
    }
  }

  func endpoint<Value>(
    _ path: String, _ query: WebAddress.Query = [], language: String? = nil,
    _ read: @escaping @Sendable (JSON) -> Value?
  ) throws(CatalogError) -> Endpoint<Value> {
    let key: String = try keys.require(.tmdbAPIKey)
    let whole: WebAddress.Query = query + [("language", language ?? self.language)]
    let url: String = WebAddress.make(keys[.tmdbBaseURL], "/3" + path, whole)
    var endpoint = Endpoint<Value>(service, url, read: read)
    let isToken: Bool = key.hasPrefix("eyJ") && key.contains(".")
    if isToken {
      endpoint.credential = .authorization(prefix: "Bearer ", secret: key)
    } else {
      endpoint.credential = .query(name: "api_key", secret: key)
    }
    return endpoint
  }

  /// The best known first, each with what they are known for.
  func people(named name: String, page: Int, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    try await fetch(
      endpoint("/search/person", [("query", name), ("page", String(page))]) { [reader] json in
        guard let rows = json["results"].array else { return nil }
        let people: [Item] = rows.compactMap { row in
          var person: Item? = reader.personItem(row)
          let titles: [String] = row["known_for"].list.compactMap { $0["title"].text ?? $0["name"].text }
          person?.byline = row["known_for_department"].text
          if !titles.isEmpty { person?.overview = "Known for " + titles.joined(separator: ", ") }
          return person
        }
        let pageCount: Int = json["total_pages"].integer ?? 1
        return SourceBatch(items: people, next: page + 1, isLast: rows.isEmpty || page >= pageCount)
      })
  }
}
