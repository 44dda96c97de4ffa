import Glibc

/// What it takes to put one file in another's place safely.
extension Files {
  /// Renames a file, and returns once the new name would survive a power cut.
  package static func move(_ path: String, to destination: String) throws(SystemError) {
    guard rename(path, destination) == 0 else { throw SystemError() }
    let folder: Int32 = open(folder(of: destination), O_RDONLY | O_CLOEXEC)
    guard folder >= 0 else { throw SystemError() }
    defer { close(folder) }
    // Some file systems cannot sync a folder.
    guard fsync(folder) == 0 || errno == EINVAL else { throw SystemError() }
  }

  /// Puts a whole file into a folder that others share, where none of them sees it before it is all on the disk.
  /// The folder must be there. The user's umask decides who may read the file.
  package static func publish(_ contents: Bytes, as path: String) throws(SystemError) {
    let draft: String = "\(folder(of: path))/.\(UInt32.random(in: 0 ... .max)).tmp"
    let file: Int32 = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    guard file >= 0 else { throw SystemError() }
    defer { close(file) }
    do throws(SystemError) {
      try write(contents, to: file)
      guard fsync(file) == 0 else { throw SystemError() }
      try move(draft, to: path)
    } catch {
      unlink(draft)
      throw error
    }
  }

  /// Makes an empty file, for its owner only. It is an error if the name is taken.
  package static func makeNewFile(_ path: String) throws(SystemError) {
    let descriptor: Int32 = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw SystemError() }
    close(descriptor)
  }

  package static func isWritable(_ path: String) -> Bool { access(path, W_OK) == 0 }

  /// The symbolic link that keeps a path from leading anywhere: the file itself, or a folder above it.
  package static func danglingLink(in path: String) -> String? {
    var part: String = path
    while !exists(part), folder(of: part) != part {
      var status = stat()
      if lstat(part, &status) == 0 { return part }
      part = folder(of: part)
    }
    return nil
  }
}

extension SystemError {
  package static let inputOutput: SystemError = .init(EIO)

  package var isOutOfSpace: Bool { [ENOSPC, EDQUOT, EFBIG].contains(code) }

  package var isForbidden: Bool { [EROFS, EACCES, EPERM].contains(code) }
}
