import Platform

/// What `p` leads to for a movie or a show.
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
    let text: String = "\(title.name) trailer"
    let results: String = YouTubeSite(keys: setup.keys).results(for: text)
    do {
      let youTube: YouTube = YouTube(keys: setup.keys, audience: setup.audience)
      let video: Item? = try await youTube.firstVideo(matching: text, using: fetcher.demanding(.recent))
      return video.map(Trailer.video) ?? .results(url: results, failure: nil)
    } catch {
      return .results(url: results, failure: error.reason == .keyMissing ? nil : error)
    }
  }
}
