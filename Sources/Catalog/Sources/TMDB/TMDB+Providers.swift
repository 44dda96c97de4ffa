import Platform

extension TMDB {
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
}
