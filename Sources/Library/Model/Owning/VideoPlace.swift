import Platform

/// Where a video is. Its path says so: `/films/a.mkv`, `nas:/films/a.mkv` over ssh, or `den://films/a.mkv` on a server.
package enum VideoPlace: Hashable, Sendable {
  case here
  /// As ssh takes it, perhaps with a user's name.
  case host(String)
  /// By its name in keys.json.
  case server(String)

  package init(ofPath path: String) {
    let start: Substring.UTF8View = path.utf8.prefix { $0 != UInt8(ascii: "/") }
    guard start.last == UInt8(ascii: ":") else {
      self = .here
      return
    }
    let name = String(decoding: start.dropLast(), as: UTF8.self)
    self = if path.utf8.dropFirst(start.count).starts(with: "//".utf8) { .server(name) } else { .host(name) }
  }

  /// What stands before a path that is whole there.
  package var prefix: String {
    switch self {
    case .here: ""
    case .host(let host): host + ":"
    case .server(let name): name + ":/"
    }
  }

  /// Such as `nas`. Nil for this machine.
  package var name: String? {
    switch self {
    case .here: nil
    case .host(let host): host.split(separator: "@").last.map(String.init)
    case .server(let name): name
    }
  }

  /// A path of this place, as it is written there.
  package func ownPath(_ path: String) -> String {
    String(decoding: path.utf8.dropFirst(prefix.utf8.count), as: UTF8.self)
  }
}

/// What a media server calls one of its videos.
package struct ServerHandle: Equatable, Sendable {
  package let itemID: String
  package let stream: String

  package init(itemID: String, stream: String) {
    self.itemID = itemID
    self.stream = stream
  }
}
