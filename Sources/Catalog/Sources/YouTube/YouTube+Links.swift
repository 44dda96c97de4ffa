import Platform

extension YouTube {
  func link(at address: PastedAddress) -> Link? {
    guard ["youtube.com", "youtu.be", "youtube-nocookie.com"].contains(where: address.isOn) else { return nil }
    let video: String? = ItemID.validKey(address.parameter("v")) ?? ItemID.validKey(Self.videoInPath(of: address))
    guard let list = ItemID.validKey(address.parameter("list")) else { return video.map(Link.video) }
    // Mixes (RD…), Watch Later and Liked are personal, so only the video in such a link can be shown.
    let isPersonal: Bool = list.hasPrefix("RD") || ["WL", "LL"].contains(list)
    if let video, isPersonal { return .video(video) }
    return .playlist(list)
  }

  private static func videoInPath(of address: PastedAddress) -> String? {
    if address.isOn("youtu.be") { return address.path.first }
    guard ["shorts", "embed", "live", "v"].contains(address.path.first) else { return nil }
    return address.path[safe: 1]
  }
}

extension Link {
  /// A link, or a bare id, which is a video's when it has eleven characters.
  package init?(youTubeIDOrLink text: String, bareIDIsPlaylist: Bool = false) {
    let typed: String = text.trimmed
    if ItemID.isValid(key: typed) {
      let isVideo: Bool = typed.count == 11 && !bareIDIsPlaylist
      self = if isVideo { .video(typed) } else { .playlist(typed) }
      return
    }
    switch Link(typed) {
    case .playlist(let id): self = .playlist(id)
    case .video(let id): self = .video(id)
    default: return nil
    }
  }
}
