import Platform

/// YouTube's addresses that need no key.
struct YouTubeSite: Sendable {
  private static let thumbnailHost: String = "https://i.ytimg.com"

  private let base: String
  private let origin: String

  init(keys: Keys) {
    base = keys[.youtubeBaseURL]
    origin = WebAddress.origin(of: base) ?? base
  }

  /// A video's item. `thumbnail` is any of its thumbnails, from which the 16:9 sizes follow.
  func video(_ id: String?, name: String?, date: Day? = nil, thumbnail: String? = nil) -> Item? {
    guard var video = Item(.youtube, .video, key: id, name: name, date: date) else { return nil }
    let key: String = video.id.key
    let hasOwnPath: Bool = base.count > origin.count && !base.hasSuffix("/watch")
    video.url = if hasOwnPath { "\(base)/\(key)" } else { "\(origin)/watch?v=\(key)" }
    video.mediaURL = video.url
    // Someone who set another address for YouTube does not expect requests to YouTube's own hosts.
    guard thumbnail != nil || origin.hasSuffix(".youtube.com") else { return video }
    let folder: String = thumbnail.map(Files.folder) ?? "\(Self.thumbnailHost)/vi/\(key)"
    video.picture = Picture(folder + "/mqdefault.jpg", aspect: Picture.screenAspect, fallback: thumbnail)
    video.largePicture = Picture(
      folder + "/maxresdefault.jpg", aspect: Picture.screenAspect, fallback: folder + "/mqdefault.jpg")
    return video
  }

  func results(for text: String) -> String { WebAddress.make(origin, "/results", [("search_query", text)]) }

  func feed(ofPlaylist id: String) -> String { WebAddress.make(origin, "/feeds/videos.xml", [("playlist_id", id)]) }
}
