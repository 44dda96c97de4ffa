import Catalog

/// Call it as `try await suggestions(from: CatalogClient())`.
func suggestions(from catalog: CatalogClient) async throws(CatalogError) -> [String] {
  var lines: [String] = []
  for film in try await catalog.items(in: .trendingMovies, limit: 3) {
    let detail: Detail = try await catalog.detail(of: film.id)
    lines.append("\(film.name), by \(detail.makers.joined(separator: " and "))")
  }
  return lines
}
