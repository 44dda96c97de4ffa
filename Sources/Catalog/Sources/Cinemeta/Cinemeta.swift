import Platform

extension Service {
  package static let cinemeta: Service = .init(
    name: "Cinemeta",
    credit: "Films without a key come from Stremio's Cinemeta.",
    kinds: [.movie],
    rateLimit: .init(calls: 10, seconds: 5),
    backgroundSpacing: .milliseconds(600)
  )
}

extension Keys.Address {
  package static let cinemetaBaseURL: Keys.Address = .init(
    rawValue: "cinemetaBaseURL", standard: "https://v3-cinemeta.strem.io")
}

/// Films from Cinemeta. It publishes no terms, so its answers are kept for hours and its lists are cut short.
struct Cinemeta: CatalogSource {
  /// How far a list is read when most of each page is then thrown away.
  private static let narrowedDepth: Int = 400

  let keys: Keys

  var service: Service { .cinemeta }
  var addresses: [Keys.Address] { [.cinemetaBaseURL] }

  func heading(for listing: Listing) -> String? {
    switch listing {
    case .trendingMovies: "Popular Movies"
    case .topMovies: "Featured Movies"
    case .search(_, .movie, _): "Results"
    case .selection(let selection) where selection.kind == .movie && selection.goesByCards: selection.heading
    default: nil
    }
  }

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    let skip: Int = token.flatMap(Int.init) ?? 0
    switch listing {
    case .search(let text, _, let year):
      let films: [Item] = try await fetch(catalog("top", [("search", text)], skip: 0)).items
      return SourceBatch(items: films.filter { year == nil || $0.year == year })
    case .selection(let selection):
      let genre: String? = if selection.genre == .scienceFiction { "Sci-Fi" } else { selection.genre?.rawValue }
      var batch: SourceBatch = try await fetch(catalog("top", [("genre", genre)], skip: skip))
      batch.items = batch.items.filter(selection.admits)
      if skip >= Self.narrowedDepth { batch.next = nil }
      return batch
    case .topMovies:
      return try await fetch(catalog("imdbRating", [], skip: skip))
    default:
      return try await fetch(catalog("top", [], skip: skip))
    }
  }

  func knows(_ id: ItemID) -> Bool { id.source == .imdb && id.kind == .movie }

  func detail(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> Detail {
    let site = YouTubeSite(keys: keys)
    let url: String = "\(keys[.cinemetaBaseURL])/meta/movie/\(id.key).json"
    // An unknown id is answered with a 200 and no name.
    let endpoint = Endpoint<Detail?>(service, url, caching: .onDisk(hours: 7 * 24)) { json in
      guard json.isObject else { return nil }
      return .some(Self.detail(json["meta"], site: site))
    }
    return try found(await fetch(endpoint))
  }

  private func catalog(_ name: String, _ options: WebAddress.Query, skip: Int) -> Endpoint<SourceBatch> {
    // Options go in the path, written like a query.
    var options: WebAddress.Query = options
    if skip > 0 { options.append(("skip", String(skip))) }
    let written: Substring = WebAddress.make("", "", options).dropFirst()
    var path: String = "/catalog/movie/\(name)"
    if !written.isEmpty { path += "/" + written }
    let url: String = keys[.cinemetaBaseURL] + path + ".json"
    return Endpoint(service, url, caching: .onDisk(hours: 4)) { json in
      guard let rows = json["metas"].array else { return nil }
      let isLast: Bool = rows.isEmpty || json["hasMore"].flag == false
      return SourceBatch(items: rows.compactMap(Self.film), next: skip + rows.count, isLast: isLast)
    }
  }

  private static func film(_ row: JSON) -> Item? {
    let key: String? = (row["imdb_id"].imdbID(.movie) ?? row["id"].imdbID(.movie))?.key
    guard var film = Item(.imdb, .movie, key: key, name: text(row["name"]).first, date: row["released"].day) else {
      return nil
    }
    film.year = (row["releaseInfo"].text ?? row["year"].text).flatMap { Int($0.prefix(4)) } ?? film.year
    film.overview = HTMLText.decodingEntities(row["description"].prose).paragraphs
    film.rating = row["imdbRating"].rating
    film.genres = row["genres"].or(row["genre"]).texts
    film.byline = text(row["director"]).joined(separator: ", ").nonEmpty
    film.url = "https://www.imdb.com/title/\(film.id.key)/"
    film.picture = row["poster"].picture(aspect: Picture.posterAspect)
    film.largePicture = row["background"].picture(aspect: Picture.screenAspect)
    film.aliases = row["moviedb_id"].key.map { [ItemID(.tmdb, .movie, $0)] } ?? []
    return film
  }

  /// A name or a list of them, which may hold HTML entities.
  private static func text(_ json: JSON) -> [String] {
    json.texts.compactMap { HTMLText.decodingEntities($0).singleLine.trimmed.nonEmpty }
  }

  private static func detail(_ meta: JSON, site: YouTubeSite) -> Detail? {
    guard let film = film(meta) else { return nil }
    var detail = Detail(film)
    detail.makers = text(meta["director"])
    detail.minutes = meta["runtime"].text.flatMap { Int($0.prefix(5).prefix(while: \.isNumber)) }
    detail.trailer = site.video(meta["trailers"].list.first?["source"].key, name: "Trailer")
    // Cinemeta gives names alone, so these people have no page of their own.
    let cast: [Item] = text(meta["cast"]).map { Item(id: ItemID(.local, .person, String($0.stableHash)), name: $0) }
    detail.cast = cast.uniqued(by: \.id)
    return detail
  }
}
