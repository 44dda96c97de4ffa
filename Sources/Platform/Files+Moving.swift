extension Files {
  /// Tells a file from another that has taken its name. Nil if there is none.
  package static func identity(of path: String) throws(SystemError) -> UInt64? {
    var status: stat = stat()
    if stat(path, &status) == 0 { return UInt64(status.st_ino) }
    guard errno == ENOENT else { throw SystemError() }
    return nil
  }

  /// Renames a file, and returns once the new name would survive a power cut.
  package static func move(_ path: String, to destination: String) throws(SystemError) {
    guard rename(path, destination) == 0 else { throw SystemError() }
    let folder: Int32 = open(folder(of: destination), O_RDONLY | O_CLOEXEC)
    guard folder >= 0 else { throw SystemError() }
    defer { close(folder) }
    // Some file systems cannot sync a folder.
    guard fsync(folder) == 0 || errno == EINVAL else { throw SystemError() }
  }
}
