import CPlatform
import Glibc

/// What one folder holds, apart from hidden names. It is read without opening any file, so a pipe can't hold it up.
package struct FolderContents {
  package let identity: FileFacts.Identity
  /// Old kernels do not say, and then only another device than its parent's shows a mount.
  package let isMountPoint: Bool
  /// The regular files that were wanted.
  package private(set) var files: [(name: String, facts: FileFacts)] = []
  package private(set) var folders: [String] = []
  package private(set) var linksToFolders: [String] = []
  package private(set) var brokenLinks: [String] = []
  /// The folders and wanted files whose names are not UTF-8, as well as they can be shown.
  package private(set) var garbledNames: [String] = []
  /// How many of its names are not folders, wanted or not.
  package private(set) var fileCount: Int = 0

  package init(of path: String, wanting isWanted: (String) -> Bool) throws(SystemError) {
    guard let folder = opendir(path) else { throw SystemError() }
    defer { closedir(folder) }
    let descriptor: Int32 = dirfd(folder)
    var status = stat()
    // Through `.`, so that a folder which can be listed but not entered fails here.
    guard fstatat(descriptor, ".", &status, 0) == 0 else { throw SystemError() }
    identity = FileFacts(status).identity
    isMountPoint = blossom_is_mount_point(descriptor)
    while true {
      errno = 0
      guard let entry = readdir(folder) else { break }
      let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
      let name: UnsafePointer<CChar> = start.assumingMemoryBound(to: CChar.self)
      guard name.pointee != CChar(UInt8(ascii: ".")) else { continue }
      try take(name, type: Int(entry.pointee.d_type), in: descriptor, wanting: isWanted)
    }
    guard errno == 0 else { throw SystemError() }
  }

  /// For a folder on another machine, whose names are added one by one.
  package init(identity: FileFacts.Identity) {
    self.identity = identity
    isMountPoint = false
  }

  package mutating func add(_ name: String, _ facts: FileFacts, isGarbled: Bool, isWanted: Bool) {
    if !facts.isFolder { fileCount += 1 }
    guard facts.isFolder || facts.isRegular && isWanted else { return }
    if isGarbled {
      garbledNames.append(name)
    } else if facts.isFolder {
      folders.append(name)
    } else {
      files.append((name, facts))
    }
  }

  package mutating func add(brokenLink name: String) {
    fileCount += 1
    brokenLinks.append(name)
  }

  package mutating func add(filesOfNoInterest count: Int) { fileCount += count }

  package var isEmpty: Bool { fileCount == 0 && folders.isEmpty && linksToFolders.isEmpty }

  private mutating func take(
    _ bytes: UnsafePointer<CChar>, type given: Int, in folder: Int32, wanting isWanted: (String) -> Bool
  ) throws(SystemError) {
    var status = stat()
    var type = given
    // Some file systems do not say.
    if type == DT_UNKNOWN, fstatat(folder, bytes, &status, AT_SYMLINK_NOFOLLOW) == 0 {
      type = Int(status.st_mode >> 12)
    }
    if type != DT_DIR { fileCount += 1 }
    guard let name = String(validatingCString: bytes) else {
      let shown = String(cString: bytes)
      if type == DT_DIR || isWanted(shown) { garbledNames.append(shown) }
      return
    }
    if type == DT_DIR { return folders.append(name) }
    guard type == DT_LNK || isWanted(name) else { return }
    guard fstatat(folder, bytes, &status, 0) == 0 else {
      if type == DT_LNK { return brokenLinks.append(name) }
      // Anything but a file that has just been deleted is a fault of the drive.
      guard errno == ENOENT else { throw SystemError() }
      return
    }
    let facts = FileFacts(status)
    if facts.isFolder { linksToFolders.append(name) }
    if facts.isRegular && (type != DT_LNK || isWanted(name)) { files.append((name, facts)) }
  }
}
