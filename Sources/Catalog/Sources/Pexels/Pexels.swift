extension Service {
  package static let pexels: Service = .init(
    name: "Pexels",
    credit: "Photos provided by Pexels: https://www.pexels.com",
    keyPage: "https://www.pexels.com/api/",
    idSource: .pexels,
    kinds: [.photo],
    // A key has 200 requests an hour.
    backgroundSpacing: .seconds(18)
  )
}

extension Keys.Secret {
  package static let pexelsAPIKey: Keys.Secret = .init(
    rawValue: "pexelsAPIKey",
    variable: "PEXELS_API_KEY",
    service: .pexels,
    purpose: "photos",
    address: .pexelsBaseURL
  )
}

extension Keys.Address {
  package static let pexelsBaseURL: Keys.Address = .init(
    rawValue: "pexelsBaseURL", standard: "https://api.pexels.com/v1")
}

/// Photos from Pexels.
struct Pexels: CatalogSource {
  let keys: Keys

  var service: Service { .pexels }
  var secret: Keys.Secret? { .pexelsAPIKey }
  var addresses: [Keys.Address] { [.pexelsBaseURL] }

  func heading(for listing: Listing) -> String? {
    switch listing {
    case .photos: "Curated Photos"
    case .search(_, .photo, _): "Results"
    default: nil
    }
  }

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> SourceBatch {
    let page: Int = token.flatMap(Int.init) ?? 1
    let text: String? = if case .search(let text, _, _) = listing { text } else { nil }
    let query: WebAddress.Query = [("query", text), ("per_page", "20"), ("page", String(page))]
    let path: String = if text == nil { "/curated" } else { "/search" }
    return try await fetch(
      endpoint(path, query) { json in
        // The address in `next_page` is often broken, so it only says that there is more.
        let isLast: Bool = !json["next_page"].exists
        return json["photos"].array.map {
          SourceBatch(
            items: $0.compactMap(Self.photo), next: page + 1, isLast: isLast, remark: "Photos provided by Pexels")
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
    let key: String = try keys.require(.pexelsAPIKey)
    // A key has 200 requests an hour.
    var endpoint = Endpoint<Value>(
      service, WebAddress.make(keys[.pexelsBaseURL], path, query), caching: .onDisk(hours: 0.5), read: read)
    endpoint.credential = .authorization(prefix: "", secret: key)
    endpoint.diagnose = { response in
      switch response.status {
      case 403: .keyRejected
      case 429: .rateLimited
      default: nil
      }
    }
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
    let aspect = Double(width) / Double(height)
    guard url.contains("w=\(width)"), url.contains("h=\(height)") else { return Picture(url, aspect: aspect) }
    let template: String = url.replacing("w=\(width)", with: "w={w}").replacing("h=\(height)", with: "h={h}")
    return Picture(template, widths: [width / 4, width / 2, width], aspect: aspect, fallback: url)
  }
}
