/// A service, or the built-in catalogue, turned into items. A service's own shapes never leave its folder.
protocol Source: Sendable {
  var service: Service { get }

  /// A name for the list that is true of this source. Nil if it has no such list.
  func heading(for listing: Listing) -> String?
  /// `token` is nil for the first batch, and then whatever the last one gave as `next`.
  func batch(of listing: Listing, from token: String?, using fetch: Fetcher) async throws(CatalogError) -> Batch

  func knows(_ id: ItemID) -> Bool
  func detail(of id: ItemID, using fetch: Fetcher) async throws(CatalogError) -> Detail

  /// Asks one cheap question that proves the address and the key. By default, that is its first named list.
  func check(using fetch: Fetcher) async throws(CatalogError)
}

/// What a source says of one page.
struct Batch: Sendable {
  var items: [Item]
  var next: String?
  /// A better name than the source could give beforehand, such as a playlist's title.
  var heading: String?
  var remark: String?
}

extension Source {
  func check(using fetch: Fetcher) async throws(CatalogError) {
    _ = try await batch(
      of: found(Listing.named.first { heading(for: $0.listing) != nil }).listing, from: nil, using: fetch)
  }

  func found<Value>(_ value: Value?) throws(CatalogError) -> Value {
    guard let value else { throw CatalogError(.notFound, service) }
    return value
  }
}
