import Platform

extension CatalogClient {
  /// Asks a service one cheap question over the network. Nil if it answered.
  package func check(_ service: Service) async -> CatalogError? {
    let fetch: Fetcher = fetcher.demanding(.latest)
    let (keys, audience): (Keys, Audience) = (setup.keys, setup.audience)
    do throws(CatalogError) {
      switch service {
      case .tmdb:
        _ = try await fetch(TMDB(keys: keys, audience: audience).endpoint("/authentication") { $0["success"].flag })
      case .youTube:
        // Not a search, of which a key has only 100 a day.
        let query: WebAddress.Query = [("part", "id"), ("chart", "mostPopular"), ("maxResults", "1")]
        let youTube: YouTube = YouTube(keys: keys, audience: audience)
        _ = try await fetch(
          youTube.endpoint("videos", query, reuse: .inMemory(minutes: 0)) { $0["items"].array?.count })
      case .pexels:
        // Pexels may answer a common request from its cache without looking at the key.
        _ = try await Pexels(keys: keys).batch(of: .photos, from: String(Int.random(in: 20...300)), using: fetch)
      case .iTunes: _ = try await ITunes(keys: keys, audience: audience).batch(of: .songs, from: nil, using: fetch)
      case .tvmaze:
        _ = try await TVmaze(keys: keys, audience: audience).batch(of: .search("the", in: .tv), from: nil, using: fetch)
      case .cinemeta: _ = try await Cinemeta(keys: keys).batch(of: .trendingMovies, from: nil, using: fetch)
      default: break
      }
      return nil
    } catch {
      return error
    }
  }
}
