/// Where movies and shows come from.
package enum SourceChoice: String, CaseIterable, Sendable {
  case auto, tmdb, open, starter
}

/// The one list of sources. For any list or id, the first that serves it is asked, and later ones stand in.
enum SourceList {
  static func make(_ choice: SourceChoice, for setup: CatalogClient.Setup) -> [any Source] {
    let (keys, audience): (Keys, Audience) = (setup.keys, setup.audience)
    let tmdb: TMDB = TMDB(keys: keys, audience: audience, streamingServices: setup.streamingServices)
    let open: [any Source] = [Cinemeta(keys: keys), TVmaze(keys: keys, audience: audience)]
    let titles: [any Source] =
      switch choice {
      case .tmdb: [tmdb, StarterCatalogue(lists: [])]
      case .auto where keys.secrets[.tmdbAPIKey] != nil: [tmdb, StarterCatalogue(lists: [])]
      case .auto: open + [StarterCatalogue(lists: [.movie, .tv])]
      case .open: open + [StarterCatalogue(lists: [.movie])]
      case .starter: [StarterCatalogue(lists: [.movie, .tv])]
      }
    return titles + [
      YouTube(keys: keys, audience: audience),
      Pexels(keys: keys),
      ITunes(keys: keys, audience: audience),
      SavedSource(downloads: setup.savedPage),
    ]
  }

  /// Every source, whichever is chosen.
  static func all(for setup: CatalogClient.Setup) -> [any Source] {
    (make(.open, for: setup) + make(.tmdb, for: setup)).uniqued(by: \.service)
  }
}

extension Service {
  /// Those who are credited, TMDB first.
  package static let all: [Service] = ([.tmdb] + SourceList.all(for: CatalogClient.Setup()).map(\.service)).uniqued {
    $0
  }.filter { !$0.credit.isEmpty }
}
