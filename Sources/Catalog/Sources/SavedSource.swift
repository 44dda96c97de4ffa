import Platform

extension Service {
  package static let downloads: Service = .init(name: "Downloads")
}

/// Downloads as a list like any other, for a row on Home and for the dashboard.
struct SavedSource: CatalogSource {
  private static let pageSize: Int = 100

  let downloads: (@Sendable (_ offset: Int, _ limit: Int) async throws -> (items: [Item], total: Int))?

  var service: Service { .downloads }

  func heading(for listing: Listing) -> String? { listing == .downloads ? "Downloads" : nil }

  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> Batch {
    guard let downloads else { return Batch(items: []) }
    let offset: Int = token.flatMap(Int.init) ?? 0
    do {
      let window: (items: [Item], total: Int) = try await downloads(offset, Self.pageSize)
      let end: Int = offset + Self.pageSize
      return Batch(items: window.items, next: end < window.total ? String(end) : nil)
    } catch {
      throw CatalogError(.store("\(error)"), service)
    }
  }

  func knows(_ id: ItemID) -> Bool { false }

  func detail(of id: ItemID, using fetch: Fetcher) throws(CatalogError) -> Detail { try found(nil) }
}
