import Platform

extension Service {
  package static let pexels: Service = Service(
    name: "Pexels", credit: "Photos provided by Pexels: https://www.pexels.com", keyPage: "https://www.pexels.com/api/",
    kinds: [.photo], backgroundSpacing: .seconds(18))
}

/// Photos from Pexels.
struct Pexels: Source {
  let keys: Keys

  var service: Service { .pexels }

  func heading(for listing: Listing) -> String? {
    switch listing {
    case .photos: "Curated Photos"
    case .search(_, .photo, _): "Results"
    default: nil
    }
  }

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> Batch {
    let page: Int = token.flatMap(Int.init) ?? 1
    let text: String? = if case .search(let text, _, _) = listing { text } else { nil }
    let query: WebAddress.Query = [("query", text), ("per_page", "20"), ("page", String(page))]
    return try await fetch(
      endpoint(text == nil ? "/curated" : "/search", query) { json in
        // The address in `next_page` is often broken, so it only says that there is more.
        let next: String? = json["next_page"].exists ? String(page + 1) : nil
        return json["photos"].array.map {
          Batch(items: $0.compactMap(Self.photo), next: next, remark: "Photos provided by Pexels")
        }
      })
  }

  func knows(_ id: ItemID) -> Bool { id.source == .pexels }

  func detail(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> Detail {
    Detail(try await fetch(endpoint("/photos/\(id.key)", [], read: Self.photo)))
  }

  /// Pexels may answer a common request from its cache without looking at the key, so this asks for a rare page.
  func check(using fetch: Fetcher) async throws(CatalogError) {
    _ = try await batch(of: .photos, from: String(Int.random(in: 20...300)), using: fetch)
  }

  private func endpoint<Value>(
    _ path: String, _ query: WebAddress.Query, read: @escaping @Sendable (JSON) -> Value?
  ) throws(CatalogError) -> Endpoint<Value> {
    guard let key = keys.secrets[.pexelsAPIKey] else { throw CatalogError(.keyMissing, service) }
    // A key has 200 requests an hour.
    var endpoint: Endpoint<Value> = Endpoint(
      service, WebAddress.make(keys[.pexelsBaseURL], path, query), reuse: .onDisk(hours: 0.5), read: read)
    endpoint.credential = .authorization(prefix: "", secret: key)
    endpoint.diagnose = { $0.status == 403 ? .keyRejected : $0.status == 429 ? .rateLimited : nil }
    return endpoint
  }

  private static func photo(_ row: JSON) -> Item? {
    let photographer: String? = row["photographer"].text
    let name: String = row["alt"].text ?? photographer.map { "Photo by \($0)" } ?? "Photo"
    guard var photo = Item(.pexels, .photo, key: row["id"].key, name: name) else { return nil }
    photo.byline = photographer
    photo.note = row["photographer_url"].text?.split(separator: "/").last { $0.hasPrefix("@") }.map(String.init)
    photo.url = row["url"].address
    photo.picture = crop(row["src"]["landscape"], width: 1200, height: 627)
    photo.largePicture = crop(row["src"]["portrait"], width: 800, height: 1200)
    return photo
  }

  /// A crop's size is in its query, so a card can ask for the same crop at a fraction of the bytes.
  private static func crop(_ source: JSON, width: Int, height: Int) -> Picture? {
    guard let url = source.address else { return nil }
    let aspect: Double = Double(width) / Double(height)
    guard url.contains("w=\(width)"), url.contains("h=\(height)") else { return Picture(url, aspect: aspect) }
    let template: String = url.replacing("w=\(width)", with: "w={w}").replacing("h=\(height)", with: "h={h}")
    return Picture(template, widths: [width / 4, width / 2, width], aspect: aspect, fallback: url)
  }
}
