import Platform

extension Service {
  package static let downloads: Service = Service(name: "Downloads")
}

/// Downloads as a list like any other, for a row on Home and for the dashboard.
struct SavedSource: Source {
  private static let pageSize: Int = 100

  let downloads: Downloads?

  var service: Service { .downloads }

  func heading(for listing: Listing) -> String? { listing == .downloads ? "Downloads" : nil }

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> Batch {
    guard let downloads else { return Batch(items: []) }
    let offset: Int = token.flatMap(Int.init) ?? 0
    do {
      let window: DownloadsWindow = try await downloads.window(DownloadsQuery(), offset: offset, limit: Self.pageSize)
      let end: Int = offset + Self.pageSize
      return Batch(items: window.items.map(\.item), next: end < window.matching ? String(end) : nil)
    } catch {
      throw CatalogError(.store(error.description), service)
    }
  }

  func knows(_ id: ItemID) -> Bool { false }

  func detail(of id: ItemID, using fetch: Fetcher) throws(CatalogError) -> Detail { try found(nil) }
}
