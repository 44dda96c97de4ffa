import Platform

/// Finds titles by their names, and by other services' ids.
extension TMDB {
  static func query(for name: String, kind: Kind, year: Int?) -> WebAddress.Query {
    let yearName: String = if kind == .tv { "first_air_date_year" } else { "primary_release_year" }
    return [("query", name), (yearName, year.map(String.init))]
  }

  func candidates(for search: TitleSearch, using fetch: Fetcher) async throws(CatalogError) -> Candidates? {
    let path: String = "/search/" + (search.kind?.rawValue ?? "multi")
    let query: WebAddress.Query =
      search.kind.map { Self.query(for: search.name, kind: $0, year: search.year) } ?? [("query", search.name)]
    let isTranslated: Bool = !search.isInEnglish && audience.languageCode != "en"
    let language: String? = if search.isInEnglish { Self.english } else { nil }
    let request: Endpoint<Candidates> = try endpoint(path, query, language: language) { [reader] json in
      guard let rows = json["results"].array else { return nil }
      var found = Candidates(rows.compactMap { reader.candidate($0, kind: search.kind) })
      found.isWhole = (json["total_pages"].integer ?? 1) <= 1
      found.knowsOtherNames = true
      found.isTranslated = isTranslated
      return found
    }
    return try await fetch(request)
  }

  func titles(withIMDbID id: String, using fetch: Fetcher) async throws(CatalogError) -> [Item]? {
    try await fetch(find(id, from: "imdb_id")).titles.map { title in
      var title: Item = title
      title.aliases = [ItemID(.imdb, title.kind, id)]
      return title
    }
  }

  func shows(withTVDBID id: String, using fetch: Fetcher) async throws(CatalogError) -> [Item]? {
    try await fetch(find(id, from: "tvdb_id")).titles.filter { $0.kind == .tv }
  }

  func episodes(withID id: ForeignEpisodeID, using fetch: Fetcher) async throws(CatalogError) -> [FoundEpisode]? {
    try await fetch(find(id.key, from: id.issuer.rawValue + "_id")).episodes
  }

  /// The page of results for a name on TMDB's site, which needs no key.
  static func searchPage(for name: String) -> String {
    WebAddress.make("https://www.themoviedb.org", "/search", [("query", name)])
  }

  func link(at address: PastedAddress) -> Link? {
    guard address.isOn("themoviedb.org"),
      let kind = address.path.first.flatMap(Kind.init), kind.isTitle,
      let slug = address.path[safe: 1],
      let number = ItemID.validKey(String(slug.prefix(while: \.isNumber)))
    else { return nil }
    return .title(ItemID(.tmdb, kind, number))
  }

  private func find(_ id: String, from source: String) throws(CatalogError)
    -> Endpoint<(titles: [Item], episodes: [FoundEpisode])>
  {
    try endpoint("/find/\(id)", [("external_source", source)]) { [reader] json in
      guard json["movie_results"].exists || json["tv_results"].exists else { return nil }
      let titles: [Item] =
        reader.items(json["movie_results"], kind: .movie) + reader.items(json["tv_results"], kind: .tv)
      return (titles, json["tv_episode_results"].list.compactMap(reader.foundEpisode))
    }
  }
}

extension TMDBReader {
  /// With no kind, the row says its own, and may be a person.
  fileprivate func candidate(_ row: JSON, kind: Kind?) -> Candidate? {
    guard let kind = kind ?? row["media_type"].string.flatMap(Kind.init), kind.isTitle else { return nil }
    return item(row, kind: kind).map { Candidate($0, votes: max(0, row["vote_count"].integer ?? 0)) }
  }

  fileprivate func foundEpisode(_ row: JSON) -> FoundEpisode? {
    guard let show = row["show_id"].key, let season = row["season_number"].integer,
      let episode = episode(row, season: season, show: show)
    else { return nil }
    return FoundEpisode(show: ItemID(.tmdb, .tv, show), episode: episode.reference)
  }
}
