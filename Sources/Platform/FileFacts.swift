import Glibc

/// What the system says of a file, or of what a link leads to.
package struct FileFacts: Sendable {
  /// The same for every path that leads to one file.
  package struct Identity: Hashable, Sendable {
    package let device: UInt64
    let inode: UInt64
  }

  package let identity: Identity
  package let size: Int
  /// In nanoseconds since 1970.
  package let modified: Int
  package let isFolder: Bool
  /// Not a folder, a device or a pipe.
  package let isRegular: Bool

  /// Nil if the path leads nowhere.
  package init?(_ path: String) {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    self.init(status)
  }

  /// As `stat` prints them on another machine.
  package init(mode: Int, device: UInt64, inode: UInt64, size: Int, seconds: Int) {
    var status = stat()
    status.st_mode = mode_t(truncatingIfNeeded: mode)
    status.st_dev = dev_t(truncatingIfNeeded: device)
    status.st_ino = ino_t(truncatingIfNeeded: inode)
    status.st_size = size
    status.st_mtim.tv_sec = seconds
    self.init(status)
  }

  init(_ status: stat) {
    identity = Identity(device: UInt64(status.st_dev), inode: UInt64(status.st_ino))
    size = status.st_size
    modified = status.st_mtim.tv_sec &* 1_000_000_000 &+ status.st_mtim.tv_nsec
    isFolder = status.st_mode & S_IFMT == S_IFDIR
    isRegular = status.st_mode & S_IFMT == S_IFREG
  }
}

extension String {
  /// Whether this path is that folder's, or leads through it.
  package func isAtOrBelow(_ folder: String) -> Bool {
    guard utf8.starts(with: folder.utf8) else { return false }
    let next: UInt8? = utf8.dropFirst(folder.utf8.count).first
    return next == nil || next == UInt8(ascii: "/") || folder == "/"
  }

  /// This path from the root, with no `.`, `..` or `~`. A link in it stays, unless `..` follows.
  package func absolutePath(from folder: String, home: String? = nil) -> String {
    var whole: String = self
    if let home, self == "~" || utf8.starts(with: "~/".utf8) { whole = home + dropFirst() }
    if whole.utf8.first != UInt8(ascii: "/") { whole = folder + "/" + whole }
    var path = ""
    for step in whole.utf8.split(separator: UInt8(ascii: "/")).map({ String(Substring($0)) }) where step != "." {
      if step == ".." {
        path = Files.folder(of: Files.realPath(of: path) ?? path.nonEmpty ?? "/")
        if path == "/" { path = "" }
      } else {
        path += "/" + step
      }
    }
    return path.nonEmpty ?? "/"
  }
}
