import Platform

extension TMDB {
  /// The days from today at which each page of Upcoming ends.
  private static let windowEnds: [Int] = [0, 14, 35, 56, 77, 105, 140, 182, 270, 365, 730]

  /// TMDB's own upcoming list holds films that are out already, and sorting by date buries the notable ones.
  /// So each page is the most popular films of one stretch of days, put in date order.
  func upcoming(window: Int, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    guard let start = Self.windowEnds[safe: window - 1], let end = Self.windowEnds[safe: window] else {
      return SourceBatch(items: [])
    }
    let today: Day = fetch.today
    // The first type gives a film its date. With the limited release first, one that is about to go wide is dropped.
    let query: WebAddress.Query = [
      ("region", audience.region), ("with_release_type", "3|2"), ("sort_by", "popularity.desc"),
      ("release_date.gte", today.adding(days: start + 1).description),
      ("release_date.lte", today.adding(days: end).description),
    ]
    let batch: SourceBatch = try await describedList(using: fetch) { (language: String) throws(CatalogError) in
      var endpoint: Endpoint<SourceBatch> = try list(
        "/discover/movie", query, kind: .movie, page: 1, language: language)
      endpoint.cacheName = "\(keys[.tmdbBaseURL]) upcoming \(window) \(language) \(audience.region)"
      return endpoint
    }
    let films: [Item] = batch.items.filter { $0.date ?? today > today }
    return SourceBatch(
      items: films.sorted { $0.date ?? today < $1.date ?? today },
      next: window + 1, isLast: window + 1 >= Self.windowEnds.count)
  }

  func discover(_ selection: Selection, page: Int, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    var query: WebAddress.Query = Self.query(for: selection)
    for (parameter, name) in [("with_cast", selection.player), ("with_crew", selection.maker)] {
      guard let name else { continue }
      guard let person = try await people(named: name, page: 1, using: fetch).items.first else {
        return SourceBatch(items: [], remark: "TMDB knows nobody called \(name.singleLine)")
      }
      query.append((parameter, person.id.key))
    }
    if !selection.services.isEmpty {
      let wanted = Set<String>(StreamingService.keys(within: selection.services))
      let offered: [Provider] = try await providers(of: selection.kind, in: audience.region, using: fetch)
      let ids: [String] = offered.filter { wanted.contains(StreamingService.key($0.name)) }.map(\.id)
      guard !ids.isEmpty else {
        return SourceBatch(items: [], remark: remark(onUnknown: selection.services, among: offered))
      }
      query += [
        ("watch_region", audience.region), ("with_watch_providers", ids.joined(separator: "|")),
        ("with_watch_monetization_types", "flatrate|free|ads"),
      ]
    }
    return try await describedList(using: fetch) { (language: String) throws(CatalogError) in
      try list("/discover/\(selection.kind.rawValue)", query, kind: selection.kind, page: page, language: language)
    }
  }

  struct Provider: Sendable {
    let id: String
    let name: String
    /// The lower, the more prominent.
    let priority: Int
  }

  func providers(of kind: Kind, in region: String, using fetch: Fetcher) async throws(CatalogError) -> [Provider] {
    try await fetch(
      endpoint("/watch/providers/\(kind.rawValue)", [("watch_region", region)]) { json in
        json["results"].array?.compactMap { row in
          guard let id = row["provider_id"].key, let name = row["provider_name"].text else { return nil }
          let priority: Int? = row["display_priorities"][region].integer ?? row["display_priority"].integer
          return Provider(id: id, name: name, priority: priority ?? .max)
        }
      })
  }

  func regions(using fetch: Fetcher) async throws(CatalogError) -> [Region] {
    let request: Endpoint<[Region]> = try endpoint("/watch/providers/regions") { json in
      json["results"].array?.compactMap { row in
        row["iso_3166_1"].text.flatMap(Audience.region).map { Region(code: $0, name: row["english_name"].text ?? $0) }
      }
    }
    return try await fetch.ifFound(request)?.sorted { $0.name < $1.name } ?? []
  }

  private func remark(onUnknown services: [String], among offered: [Provider]) -> String? {
    guard services.count == 1, let name = services.first else {
      return "TMDB lists none of your services in \(audience.region)"
    }
    return StreamingService.complaint(about: name, among: offered.map(\.name), in: audience.region)
  }

  private static func query(for selection: Selection) -> WebAddress.Query {
    let date: String = if selection.kind == .tv { "first_air_date" } else { "primary_release_date" }
    return [
      ("sort_by", "popularity.desc"),
      ("with_genres", selection.genre.map { String(TMDBGenres.id(of: $0, for: selection.kind)) }),
      ("\(date).gte", selection.years?.lowerLimit.map { "\($0)-01-01" }),
      ("\(date).lte", selection.years?.upperLimit.map { "\($0)-12-31" }),
      ("vote_average.gte", selection.ratings?.lowerLimit.map { String(Double($0) / 1000) }),
      ("vote_average.lte", selection.ratings?.upperLimit.map { String(Double($0) / 1000) }),
      // A rating from a handful of votes means little.
      ("vote_count.gte", selection.ratings.map { _ in "100" }),
      // A runtime that nobody has entered is 0.
      ("with_runtime.gte", selection.minutes.map { String(max(1, $0.lowerBound)) }),
      ("with_runtime.lte", selection.minutes?.upperLimit.map(String.init)),
      ("with_original_language", selection.language),
    ]
  }
}

extension ClosedRange<Int> {
  /// Nil where that end of a selection's range is open.
  fileprivate var lowerLimit: Int? { if lowerBound == .min { nil } else { lowerBound } }
  fileprivate var upperLimit: Int? { if upperBound == .max { nil } else { upperBound } }
}
