import Catalog
import Platform

/// The query and scope that come back on the next launch.
struct LastSearch: Codable, Equatable, Sendable {
  var query: String = ""
  var scope: Kind = .movie

  /// A missing or damaged file is an empty search.
  static func read(from path: String) -> LastSearch {
    guard let bytes = try? Files.read(path, limit: Limits.settingsBytes), let json = try? JSON(parsing: bytes) else {
      return LastSearch()
    }
    let scope: Kind? = Kind.searchable.first { $0.rawValue == json["scope"].string }
    return LastSearch(query: String(json["query"].text?.prefix(Limits.queryLength) ?? ""), scope: scope ?? .movie)
  }

  func write(to path: String) {
    if let json = try? JSONEncoder().encode(self) { try? Files.replace(path, with: Bytes(json)) }
  }
}
