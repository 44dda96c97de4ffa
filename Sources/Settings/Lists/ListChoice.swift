import Catalog
import Library
import Platform

/// A list that a row, a dashboard or a command can show: a service's, or one of the user's own.
package enum ListChoice: Hashable, Sendable {
  case catalog(Listing)
  /// All of the source's movies or shows, for a filter to choose among.
  case all(Kind)
  case library(Filter)
  /// The shows that have an episode waiting.
  case upNext
  /// What has lately become watchable.
  case news
  /// The source's releases, with what is coming of the user's own titles among them.
  case upcoming
  /// All that is coming of the user's own titles.
  case calendar
  /// What the user may like, the likeliest first unless it is sorted.
  case forYou(Sorting?)

  /// What the name of one of the user's lists follows.
  package static let listPrefix: String = "list:"

  /// The lists that the command line and the settings call by name.
  private static let named: [(name: String, list: ListChoice)] = [
    ("trending-movies", .catalog(.trendingMovies)),
    ("trending-tv", .catalog(.trendingTV)),
    ("top-movies", .catalog(.topMovies)),
    ("top-tv", .catalog(.topTV)),
    ("movies", .all(.movie)),
    ("tv", .all(.tv)),
    ("upcoming", .upcoming),
    ("downloads", .library(Filter())),
    ("to-watch", .library(.toWatch)),
    ("everything", .library(Filter(progress: .all))),
    ("watched", .library(.watched)),
    ("shows", .library(.shows)),
    ("owned", .library(.owned)),
    ("up-next", .upNext),
    ("new", .news),
    ("for-you", .forYou(nil)),
    ("calendar", .calendar),
    ("unmatched", .library(.unmatched)),
    ("photos", .catalog(.photos)),
    ("songs", .catalog(.songs)),
  ]

  package static var names: [String] { named.map(\.name) }

  /// The same in another order. Nil where it has only one.
  package func sorted(by sorting: Sorting) -> ListChoice? {
    if case .forYou = self, sorting.suitsUnsavedTitles { return .forYou(sorting) }
    guard case .library(var filter) = self else { return nil }
    filter.sorting = sorting
    return .library(filter)
  }

  /// One of `names` as the app shows it, or as people say it.
  package init?(spelled name: String) {
    let synonyms: [String: String] = ["watchlist": "towatch", "newforyou": "new"]
    let key: String = synonyms[name.wordKey] ?? name.wordKey
    guard let known = Self.named.first(where: { $0.name.wordKey == key }) else { return nil }
    self = known.list
  }

  /// One of `names`, `list:` and a list's name, or `playlist:` and an id or a link.
  package init?(name: String) {
    if let known = Self.named.first(where: { $0.name == name }) {
      self = known.list
    } else if name.lowercased().hasPrefix(Self.listPrefix) {
      guard let list = String(name.dropFirst(Self.listPrefix.count)).singleLine.trimmed.nonEmpty else { return nil }
      self = .library(Filter(list: list))
    } else if let listing = Listing(name: name) {
      self = .catalog(listing)
    } else {
      return nil
    }
  }
}
