import Platform

/// The folders of one machine, as a scan reads them.
protocol FileTree {
  /// Its videos and `.nfo` files, and the folders inside it.
  func contents(of folder: String) throws(SystemError) -> FolderContents
  /// Nil if it is not known.
  func device(above folder: String) -> UInt64?
  /// Nil if there is no such file.
  func read(_ path: String, limit: Int) throws(SystemError) -> Bytes?
}

struct LocalTree: FileTree {
  func contents(of folder: String) throws(SystemError) -> FolderContents {
    try FolderContents(of: folder, wanting: VideoFiles.isOfInterest)
  }

  func device(above folder: String) -> UInt64? { FileFacts(folder + "/..")?.identity.device }

  func read(_ path: String, limit: Int) throws(SystemError) -> Bytes? {
    guard Files.isRegularFile(path) else { return nil }
    return try Files.read(path, limit: limit)
  }
}
