import Glibc

/// Whole-file reads and writes.
package enum Files {
  /// Reads a file or a pipe. More than `limit` bytes is the error `fileTooLarge`.
  package static func read(_ path: String, limit: Int) throws(SystemError) -> Bytes {
    let file: Int32 = open(path, O_RDONLY | O_CLOEXEC)
    guard file >= 0 else { throw SystemError() }
    defer { close(file) }
    return try read(descriptor: file, limit: limit)
  }

  package static func read(descriptor: Int32, limit: Int) throws(SystemError) -> Bytes {
    var status = stat()
    guard fstat(descriptor, &status) == 0 else { throw SystemError() }
    guard status.st_size <= limit else { throw SystemError(EFBIG) }
    var contents: Bytes = []
    contents.reserveCapacity(status.st_size)
    var chunk = Bytes(repeating: 0, count: 32_768)
    while true {
      let count: Int = Glibc.read(descriptor, &chunk, chunk.count)
      if count == 0 { return contents }
      if count < 0 && errno == EINTR { continue }
      guard count > 0 else { throw SystemError() }
      guard contents.count + count <= limit else { throw SystemError(EFBIG) }
      // Doubling would overshoot the limit while the old copy is still held. Room that is never filled costs nothing.
      if contents.count + count > contents.capacity && contents.count > limit / 32 { contents.reserveCapacity(limit) }
      contents += chunk[..<count]
    }
  }

  /// Replaces a file in one step, for its owner only, so a reader sees the old contents or the new.
  package static func replace(_ path: String, with contents: Bytes, durably: Bool = false) throws(SystemError) {
    try makeFolder(folder(of: path))
    let draft: String = "\(path).\(UInt32.random(in: 0 ... .max)).tmp"
    let file: Int32 = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard file >= 0 else { throw SystemError() }
    defer { close(file) }
    do throws(SystemError) {
      try write(contents, to: file)
      guard !durably || fsync(file) == 0, rename(draft, path) == 0 else { throw SystemError() }
    } catch {
      unlink(draft)
      throw error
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

  package static func write(_ contents: Bytes, to descriptor: Int32) throws(SystemError) {
    var rest: ArraySlice<UInt8> = contents[...]
    while !rest.isEmpty {
      let count: Int = rest.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
      guard count >= 0 || errno == EINTR else { throw SystemError() }
      rest = rest.dropFirst(max(0, count))
    }
  }

  /// Makes a folder and its parents, for their owner only.
  package static func makeFolder(_ path: String) throws(SystemError) {
    if mkdir(path, 0o700) == 0 || errno == EEXIST { return }
    guard errno == ENOENT, folder(of: path) != path else { throw SystemError() }
    try makeFolder(folder(of: path))
    guard mkdir(path, 0o700) == 0 || errno == EEXIST else { throw SystemError() }
  }

  /// Makes one folder, for its owner only. It is an error if the name is taken.
  package static func makeNewFolder(_ path: String) throws(SystemError) {
    guard mkdir(path, 0o700) == 0 else { throw SystemError() }
  }

  package static func removeFile(_ path: String) throws(SystemError) {
    guard unlink(path) == 0 else { throw SystemError() }
  }

  package static func removeEmptyFolder(_ path: String) throws(SystemError) {
    guard rmdir(path) == 0 else { throw SystemError() }
  }

  /// The absolute path, with every symbolic link followed. Nil if it leads nowhere.
  package static func realPath(of path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// Whether the file's mode lets its group or everyone read it.
  package static func isReadableByOthers(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & (S_IRGRP | S_IROTH) != 0
  }

  package static func folder(of path: String) -> String {
    guard let slash = path.lastIndex(of: "/") else { return "." }
    if slash == path.startIndex { return "/" }
    return String(path[..<slash])
  }

  package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

  package static func names(in folder: String) -> [String] {
    (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
  }

  package static func facts(of path: String) -> (size: Int, modified: Date)? {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    let seconds = Double(status.st_mtim.tv_sec) + Double(status.st_mtim.tv_nsec) / 1e9
    return (status.st_size, Date(timeIntervalSince1970: seconds))
  }
}
