import Catalog
import Library
import Platform

/// The bytes of a video on another machine, for the player and for copying alike.
enum RemoteFile: Sendable {
  case onHost(SSHHost, path: String)
  case onServer(ServerLink, ServerAccount, stream: String)

  init(_ video: Video, keeper: FileKeeper) throws {
    let name: String = video.place.name ?? ""
    guard !keeper.isOffline else { throw RemoteFailure("This is on \(name), which --offline leaves out.") }
    if case .host(let host) = video.place {
      self = .onHost(SSHHost(host, environment: keeper.environment), path: video.place.ownPath(video.path))
    } else if let handle = video.handle {
      self = .onServer(keeper.link, try keeper.account(named: name), stream: handle.stream)
    } else {
      throw RemoteFailure("\(video.path.singleLine) is on this machine.")
    }
  }

  /// A few of its bytes, and its size. It blocks.
  func peek(at offset: Int, count: Int, while isWanted: @escaping () -> Bool) throws -> (Bytes, Int) {
    var bytes: Bytes = []
    var size = 0
    try read(from: offset, while: isWanted) { version in
      size = version.size
      return true
    } take: { piece in
      bytes += piece.prefix(count - bytes.count)
      return bytes.count < count
    }
    return (bytes, size)
  }

  /// Reads it from `offset` on, and blocks meanwhile. `begin` is told of the file first, and it and `take` return whether
  /// to go on.
  func read(
    from offset: Int, while isWanted: @escaping () -> Bool, begin: @escaping (FileVersion) -> Bool,
    take: @escaping (UnsafeRawBufferPointer) -> Bool
  ) throws {
    switch self {
    case .onHost(let host, let path): try host.read(path, from: offset, while: isWanted, begin: begin, take: take)
    case .onServer(let link, let account, let stream):
      // A server may send no tag or time, but Plex's address of a file changes with it.
      let stamped: (FileVersion) -> Bool = { begin(FileVersion(size: $0.size, stamp: "\(stream) \($0.stamp)")) }
      try link.read(stream, of: account, from: offset, while: isWanted, begin: stamped, take: take)
    }
  }
}
