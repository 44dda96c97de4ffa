/// What asking to play a movie or a show leads to.
package enum Trailer: Hashable, Sendable {
  case video(Item)
  /// YouTube's results page, and what stopped Blossom from picking one of them.
  case results(url: String, failure: CatalogError?)
}

extension CatalogClient {
  /// The title's own trailer, else the first that YouTube finds. That search costs quota, so call this on demand.
  package func trailer(for title: Item, known detail: Detail?) async -> Trailer {
    var detail: Detail? = detail
    if detail == nil && canDescribe(title) { detail = try? await self.detail(of: title) }
    if let video = detail?.trailer { return .video(video) }
    return await SourceList.trailers(for: setup).trailer(for: title, using: fetcher.with(freshness: .recent))
  }
}
