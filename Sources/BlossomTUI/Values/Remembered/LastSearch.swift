import Catalog

/// The query and scope that come back on the next launch.
struct LastSearch: Equatable, Sendable {
  var query: String = ""
  var scope: Kind = .movie

  /// A missing or damaged file is an empty search.
  static func read(from path: String) -> LastSearch {
    guard let json = StateFile.read(path) else { return LastSearch() }
    let scope: Kind? = Kind.searchable.first { $0.rawValue == json["scope"].string }
    return LastSearch(query: String(json["query"].text?.prefix(Limits.queryLength) ?? ""), scope: scope ?? .movie)
  }

  func write(to path: String) {
    StateFile.write(["query": query, "scope": scope.rawValue], to: path)
  }
}
