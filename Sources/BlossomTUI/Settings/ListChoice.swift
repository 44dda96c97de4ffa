import Catalog
import Library

/// A list that a row, a dashboard or a command can show: a service's, or one of the user's own.
package enum ListChoice: Hashable, Sendable {
  case catalog(Listing)
  case library(Filter)

  /// The lists that the command line and the settings call by name.
  private static let named: [(name: String, list: ListChoice)] = [
    ("trending-movies", .catalog(.trendingMovies)),
    ("trending-tv", .catalog(.trendingTV)),
    ("top-movies", .catalog(.topMovies)),
    ("top-tv", .catalog(.topTV)),
    ("upcoming", .catalog(.upcoming)),
    ("downloads", .library(Filter())),
    ("photos", .catalog(.photos)),
    ("songs", .catalog(.songs)),
  ]

  package static var names: [String] { named.map(\.name) }

  /// One of `names`, or `playlist:` and an id or a link.
  package init?(name: String) {
    if let known = Self.named.first(where: { $0.name == name }) {
      self = known.list
    } else if let listing = Listing(name: name) {
      self = .catalog(listing)
    } else {
      return nil
    }
  }
}
