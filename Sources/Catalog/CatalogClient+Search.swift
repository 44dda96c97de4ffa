extension CatalogClient {
  /// Reads what was typed as a link, as a name and a year, or as it stands.
  func search(_ text: String, in kind: Kind, at cursor: Page.Cursor?, freshness: Freshness) async throws(CatalogError)
    -> Page
  {
    let literal: Listing = .search(text, in: kind)
    let link: Link? = if Link.isIMDbID(text) { .imdb(text) } else { Link(text) }
    if let link {
      return try await page(for: link, at: cursor, freshness: freshness)
    }
    guard kind.isTitle, let (name, year) = Self.nameAndYear(in: text, today: fetcher.today) else {
      return try await sourcePage(of: literal, at: cursor, freshness: freshness)
    }
    var page: Page = try await sourcePage(of: .search(name, in: kind, year: year), at: cursor, freshness: freshness)
    if cursor == nil {
      // The number may belong to the name, as in Wonder Woman 1984.
      let named: [Item] = (try? await sourcePage(of: literal, at: nil, freshness: freshness).items) ?? []
      page.items = (named.filter { $0.name.contains(String(year)) } + page.items).uniqued(by: \.id)
    }
    return page
  }

  /// Splits `dune 1984` or `Dune (1984)`.
  package static func nameAndYear(in text: String, today: Day) -> (name: String, year: Int)? {
    let words: [Substring] = text.split(separator: " ")
    guard words.count > 1, let digits = words.last?.filter({ $0 != "(" && $0 != ")" }), digits.count == 4,
      let year = Int(digits), (1880...today.year + 10).contains(year)
    else { return nil }
    return (words.dropLast().joined(separator: " "), year)
  }

  private func page(for link: Link, at cursor: Page.Cursor?, freshness: Freshness) async throws(CatalogError) -> Page {
    let origin = PageOrigin(service: sources[0].service, heading: "Results")
    switch link {
    case .playlist(let id): return try await sourcePage(of: .playlist(id), at: cursor, freshness: freshness)
    case .video(let id): return try await sourcePage(of: .videos([id]), at: cursor, freshness: freshness)
    case .title(let id): return Page(items: [try await detail(of: id).item], origin: origin)
    case .imdb(let id): return Page(items: try await titles(withIMDbID: id, kind: nil) ?? [], origin: origin)
    }
  }
}
