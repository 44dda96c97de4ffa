import Platform

extension TMDB {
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
