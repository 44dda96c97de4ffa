import Platform

extension TMDB {
  /// The days from today at which each page of Upcoming ends.
  private static let windowEnds: [Int] = [0, 14, 35, 56, 77, 105, 140, 182, 270, 365, 730]

  /// TMDB's own upcoming list holds films that are out already, and sorting by date buries the notable ones.
  /// So each page is the most popular films of one stretch of days, put in date order.
  func upcoming(window: Int, using fetch: Fetcher) async throws(CatalogError) -> Batch {
    guard let start = Self.windowEnds[safe: window - 1], let end = Self.windowEnds[safe: window] else {
      return Batch(items: [])
    }
    let today: Day = fetch.today
    let query: WebAddress.Query = [
      ("region", audience.region), ("with_release_type", "2|3"), ("sort_by", "popularity.desc"),
      ("release_date.gte", today.adding(days: start + 1).description),
      ("release_date.lte", today.adding(days: end).description),
    ]
    var endpoint: Endpoint<Batch> = try list("/discover/movie", query, kind: .movie, page: 1)
    endpoint.cacheName = "\(keys[.tmdbBaseURL]) upcoming \(window) \(audience.language) \(audience.region)"
    let films: [Item] = try await fetch(endpoint).items.filter { $0.date ?? today > today }
    return Batch(
      items: films.sorted { $0.date ?? today < $1.date ?? today },
      next: window + 1, isLast: window + 1 >= Self.windowEnds.count)
  }

  /// Nil where it asks for the user's services and TMDB knows none of them.
  func narrowing(for selection: Selection, using fetch: Fetcher) async throws(CatalogError) -> WebAddress.Query? {
    let date: String = if selection.kind == .tv { "first_air_date" } else { "primary_release_date" }
    let query: WebAddress.Query = [
      ("sort_by", "popularity.desc"),
      ("with_genres", selection.genre.map { String(TMDBGenres.id(of: $0, for: selection.kind)) }),
      ("\(date).gte", selection.decade.map { "\($0)-01-01" }),
      ("\(date).lte", selection.decade.map { "\($0 + 9)-12-31" }),
      ("vote_average.gte", selection.minimumRating.map { String($0) }),
      // A high rating from a handful of votes means little.
      ("vote_count.gte", selection.minimumRating == nil ? nil : "100"),
    ]
    guard selection.isOnMyServices else { return query }
    let wanted = Set<String>(streamingServices.map(StreamingService.key))
    let providers: [String] = try await fetch(
      endpoint("/watch/providers/\(selection.kind.rawValue)", [("watch_region", audience.region)]) { json in
        json["results"].array?.filter { wanted.contains(StreamingService.key($0["provider_name"].text ?? "")) }
          .compactMap { $0["provider_id"].key }
      })
    guard !providers.isEmpty else { return nil }
    return query + [
      ("watch_region", audience.region), ("with_watch_providers", providers.joined(separator: "|")),
      ("with_watch_monetization_types", "flatrate|free|ads"),
    ]
  }
}
