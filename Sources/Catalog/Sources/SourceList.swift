/// Where movies and shows come from.
package enum SourceChoice: String, CaseIterable, Sendable {
  case auto, tmdb, open, starter
}

/// The one list of sources. For any list or id, the first that serves it is asked, and later ones stand in.
enum SourceList {
  /// Every source with the standard settings, for the facts that no setting changes.
  static let standard: [any CatalogSource] = all(for: CatalogClient.Setup())

  /// The service whose key the user needs for a list that no source in use has.
  static var mostCompleteService: Service { .tmdb }

  /// The sources that the user's choice puts in use.
  static func inUse(for setup: CatalogClient.Setup) -> [any CatalogSource] {
    let hasTMDBKey: Bool = setup.keys.secrets[.tmdbAPIKey] != nil
    let titles: [any CatalogSource] =
      switch setup.source {
      case .tmdb: [tmdb(for: setup), StarterCatalogue(lists: [])]
      case .auto where hasTMDBKey: [tmdb(for: setup), StarterCatalogue(lists: [])]
      case .auto: openTitles(for: setup) + [StarterCatalogue(lists: [.movie, .tv])]
      case .open: openTitles(for: setup) + [StarterCatalogue(lists: [.movie])]
      case .starter: [StarterCatalogue(lists: [.movie, .tv])]
      }
    return titles + otherMedia(for: setup)
  }

  /// Every source, whichever is chosen, in the order of the credits.
  static func all(for setup: CatalogClient.Setup) -> [any CatalogSource] {
    [tmdb(for: setup)] + openTitles(for: setup) + [StarterCatalogue(lists: [.movie, .tv])] + otherMedia(for: setup)
  }

  /// The sources that describe an item of their own even when they are not in use.
  static func standIns(for setup: CatalogClient.Setup) -> [any CatalogSource] {
    guard setup.source != .starter else { return [] }
    return openTitles(for: setup) + [StarterCatalogue(lists: [])] + otherMedia(for: setup)
  }

  /// Where a title that names no trailer gets one.
  static func trailers(for setup: CatalogClient.Setup) -> YouTube {
    YouTube(keys: setup.keys, audience: setup.audience)
  }

  private static func tmdb(for setup: CatalogClient.Setup) -> any CatalogSource {
    TMDB(keys: setup.keys, audience: setup.audience)
  }

  private static func openTitles(for setup: CatalogClient.Setup) -> [any CatalogSource] {
    [Cinemeta(keys: setup.keys), TVmaze(keys: setup.keys, audience: setup.audience)]
  }

  private static func otherMedia(for setup: CatalogClient.Setup) -> [any CatalogSource] {
    [
      YouTube(keys: setup.keys, audience: setup.audience),
      Pexels(keys: setup.keys),
      ITunes(keys: setup.keys, audience: setup.audience),
    ]
  }
}

extension Service {
  /// Those who are credited.
  package static let all: [Service] = SourceList.standard.map(\.service).filter { !$0.credit.isEmpty }
}
