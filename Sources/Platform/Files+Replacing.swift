import Glibc

/// Puts one file in another's place, so that a reader sees the old contents or the new and never a part.
extension Files {
  /// Replaces a file in one step, for its owner only. Its folder is made if need be.
  package static func replace(_ path: String, with contents: Bytes, durably: Bool = false) throws(SystemError) {
    try makeFolder(folder(of: path))
    try withDraft(of: contents, prefix: path, durably: durably) { (draft: String) throws(SystemError) in
      guard rename(draft, path) == 0 else { throw SystemError() }
    }
  }

  /// Replaces a file that the user owns: behind any symbolic link, with the permissions that it has.
  package static func rewrite(_ path: String, with contents: Bytes) throws(SystemError) {
    let target: String = realPath(of: path) ?? path
    var status = stat()
    let exists: Bool = stat(target, &status) == 0
    guard !exists || access(target, W_OK) == 0 else { throw SystemError() }
    try replace(target, with: contents, durably: true)
    guard !exists || chmod(target, status.st_mode & 0o777) == 0 else { throw SystemError() }
  }

  /// Puts a whole file into a folder that others share, where none of them sees it before it is all on the disk.
  /// The folder must be there. Only its owner may read the file.
  package static func publish(_ contents: Bytes, as path: String) throws(SystemError) {
    // With only the folder before its first dot, the draft is a hidden file.
    let prefix: String = folder(of: path) + "/"
    try withDraft(of: contents, prefix: prefix, durably: true) { (draft: String) throws(SystemError) in
      try move(draft, to: path)
    }
  }

  /// Renames a file, and returns once the new name would survive a power cut.
  package static func move(_ path: String, to destination: String) throws(SystemError) {
    guard rename(path, destination) == 0 else { throw SystemError() }
    let folder: Int32 = try open(folder(of: destination), flags: O_RDONLY)
    defer { close(folder) }
    // Some file systems cannot sync a folder.
    guard fsync(folder) == 0 || errno == EINVAL else { throw SystemError() }
  }

  /// Writes a new file whose path starts with `prefix`, for `putInPlace` to rename. It is removed if anything fails.
  private static func withDraft(
    of contents: Bytes, prefix: String, durably: Bool, putInPlace: (String) throws(SystemError) -> Void
  ) throws(SystemError) {
    let draft: String = "\(prefix).\(UInt32.random(in: 0 ... .max)).tmp"
    let file: Int32 = try open(draft, flags: O_WRONLY | O_CREAT | O_EXCL)
    defer { close(file) }
    do throws(SystemError) {
      try write(contents, to: file)
      guard !durably || fsync(file) == 0 else { throw SystemError() }
      try putInPlace(draft)
    } catch {
      unlink(draft)
      throw error
    }
  }
}
