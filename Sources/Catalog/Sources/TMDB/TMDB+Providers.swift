import Platform

/// A country that TMDB knows the streaming services of.
package struct Region: Equatable, Sendable {
  package let code: String
  package let name: String

  package init(code: String, name: String) {
    self.code = code
    self.name = name
  }
}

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

  fileprivate func regions(using fetch: Fetcher) async throws(CatalogError) -> [Region] {
    let request: Endpoint<[Region]> = try endpoint("/watch/providers/regions") { json in
      json["results"].array?.compactMap { row in
        row["iso_3166_1"].text.flatMap(Audience.region).map { Region(code: $0, name: row["english_name"].text ?? $0) }
      }
    }
    return try await fetch.ifFound(request)?.sorted { $0.name < $1.name } ?? []
  }
}

extension CatalogClient {
  private var tmdb: TMDB { TMDB(keys: setup.keys, audience: setup.audience) }

  package func regions() async throws(CatalogError) -> [Region] {
    try await tmdb.regions(using: fetcher.with(freshness: .recent))
  }

  /// One name for all of a service's tiers, the most prominent first.
  package func streamingServices(in region: String) async throws(CatalogError) -> [String] {
    var all: [TMDB.Provider] = []
    for kind in [Kind.movie, .tv] {
      all += try await tmdb.providers(of: kind, in: region, using: fetcher.with(freshness: .recent))
    }
    let tiers: [String: [String]] = Dictionary(grouping: all.map(\.name), by: StreamingService.key)
    let keys: [String] = all.sorted { $0.priority < $1.priority }.map { StreamingService.key($0.name) }
    return keys.uniqued(by: \.self).compactMap { key in tiers[key]?.min { $0.count < $1.count } }
  }
}

extension StreamingService {
  /// Nil if one of `offered` is that service.
  package static func complaint(about name: String, among offered: [String], in region: String) -> String? {
    guard !offered.contains(where: { key($0) == key(name) }) else { return nil }
    let near: String? = Spelling.nearMiss(for: name, in: offered)
    return "TMDB lists no \"\(name.singleLine)\" in \(region)." + (near.map { " Did you mean \($0)?" } ?? "")
  }
}
