/// A list that some source can page through. Later versions may add cases.
public enum Listing: Hashable, Sendable {
  case trendingMovies, trendingTV, topMovies, topTV, upcoming, photos, songs
  /// A YouTube playlist, by id.
  case playlist(String)
  /// Several YouTube playlists, one after another.
  case playlists([String])
  /// YouTube videos, by id.
  case videos([String])
  /// A name, perhaps followed by a year, or a link to TMDB, IMDb or YouTube.
  case search(String, in: Kind, year: Int? = nil)
  case selection(Selection)

  /// The lists that the command line and the settings call by name.
  package static let named: [(name: String, listing: Listing)] = [
    ("trending-movies", .trendingMovies), ("trending-tv", .trendingTV), ("top-movies", .topMovies),
    ("top-tv", .topTV), ("upcoming", .upcoming), ("photos", .photos), ("songs", .songs),
  ]

  /// One of `named`, or `playlist:` and an id or a link.
  package init?(name: String) {
    if name.hasPrefix("playlist:") {
      let text = String(name.dropFirst("playlist:".count))
      guard case .playlist(let id) = Link(youTubeIDOrLink: text, bareIDIsPlaylist: true) else { return nil }
      self = .playlist(id)
    } else if let known = Self.named.first(where: { $0.name == name }) {
      self = known.listing
    } else {
      return nil
    }
  }

  /// The kind of item that it holds, or mostly holds.
  package var kind: Kind {
    switch self {
    case .trendingMovies, .topMovies, .upcoming: .movie
    case .trendingTV, .topTV: .tv
    case .photos: .photo
    case .songs: .song
    case .playlist, .playlists, .videos: .video
    case .search(_, let kind, _): kind
    case .selection(let selection): selection.kind
    }
  }
}
