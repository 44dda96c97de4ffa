import Platform

/// What a pasted address points to.
package enum Link: Hashable, Sendable {
  case playlist(String)
  case video(String)
  case title(ItemID)
  /// IMDb's addresses don't say whether it is a movie or a show.
  case imdb(String)

  package init?(_ text: String) {
    let typed: String = text.trimmed
    guard typed.contains("/"), !typed.contains(" "),
      let parts = URLComponents(string: typed.contains("://") ? typed : "https://" + typed),
      ["http", "https"].contains(parts.scheme?.lowercased()), let host = parts.host?.lowercased()
    else { return nil }
    let path: [String] = parts.path.split(separator: "/").map(String.init)
    func isSite(_ site: String) -> Bool { host == site || host.hasSuffix("." + site) }
    func valid(_ key: String?) -> String? { key.flatMap { ItemID.isValid(key: $0) ? $0 : nil } }
    func parameter(_ name: String) -> String? { valid(parts.queryItems?.first { $0.name == name }?.value) }

    if isSite("imdb.com"), let id = path.first(where: Self.isIMDbID) {
      self = .imdb(id)
    } else if isSite("themoviedb.org"), let kind = path.first.flatMap(Kind.init), kind.isTitle,
      let number = valid(path[safe: 1].map { String($0.prefix(while: \.isNumber)) })
    {
      self = .title(ItemID(.tmdb, kind, number))
    } else if isSite("youtube.com") || isSite("youtu.be") || isSite("youtube-nocookie.com") {
      let namesVideo: Bool = ["shorts", "embed", "live", "v"].contains(path.first)
      let video: String? = parameter("v") ?? valid(isSite("youtu.be") ? path.first : namesVideo ? path[safe: 1] : nil)
      // Mixes (RD…), Watch Later and Liked are personal, so only the video in such a link can be shown.
      if let list = parameter("list"), video == nil || !(list.hasPrefix("RD") || ["WL", "LL"].contains(list)) {
        self = .playlist(list)
      } else if let video {
        self = .video(video)
      } else {
        return nil
      }
    } else {
      return nil
    }
  }

  /// A link, or a bare id, which is a video's when it has eleven characters.
  package init?(youTubeIDOrLink text: String, bareIDIsPlaylist: Bool = false) {
    let typed: String = text.trimmed
    if ItemID.isValid(key: typed) {
      self = typed.count == 11 && !bareIDIsPlaylist ? .video(typed) : .playlist(typed)
      return
    }
    switch Link(typed) {
    case .playlist(let id): self = .playlist(id)
    case .video(let id): self = .video(id)
    default: return nil
    }
  }

  package static func isIMDbID(_ text: String) -> Bool {
    text.hasPrefix("tt") && (9...20).contains(text.count) && text.dropFirst(2).allSatisfy { $0.isASCII && $0.isNumber }
  }
}
