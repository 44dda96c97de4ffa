import CPlatform
import Glibc

/// Reads, writes and looks at whole files.
package enum Files {
  /// Reads a file or a pipe. More than `limit` bytes is the error `fileTooLarge`.
  package static func read(_ path: String, limit: Int) throws(SystemError) -> Bytes {
    let file: Int32 = try open(path, flags: O_RDONLY)
    defer { close(file) }
    return try read(descriptor: file, limit: limit)
  }

  package static func read(descriptor: Int32, limit: Int) throws(SystemError) -> Bytes {
    var status = stat()
    guard fstat(descriptor, &status) == 0 else { throw SystemError() }
    guard status.st_size <= limit else { throw .fileTooLarge }
    var contents: Bytes = []
    contents.reserveCapacity(status.st_size)
    var chunk = Bytes(repeating: 0, count: 32_768)
    while true {
      let count: Int = Glibc.read(descriptor, &chunk, chunk.count)
      if count == 0 { return contents }
      if count < 0 && errno == EINTR { continue }
      guard count > 0 else { throw SystemError() }
      guard contents.count + count <= limit else { throw .fileTooLarge }
      // Doubling would overshoot the limit while the old copy is still held. Room that is never filled costs nothing.
      if contents.count + count > contents.capacity && contents.count > limit / 32 { contents.reserveCapacity(limit) }
      contents += chunk[..<count]
    }
  }

  /// Fewer bytes than `count` where the file ends before.
  package static func read(_ path: String, at offset: Int, count: Int) throws(SystemError) -> Bytes {
    let file: Int32 = try open(path, flags: O_RDONLY)
    defer { close(file) }
    var piece = Bytes(repeating: 0, count: count)
    let length: Int = pread(file, &piece, count, offset)
    guard length >= 0 else { throw SystemError() }
    return Bytes(piece.prefix(length))
  }

  package static func write(_ contents: Bytes, to descriptor: Int32) throws(SystemError) {
    var rest: ArraySlice<UInt8> = contents[...]
    while !rest.isEmpty {
      let count: Int = rest.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
      guard count >= 0 || errno == EINTR else { throw SystemError() }
      rest = rest.dropFirst(max(0, count))
    }
  }

  /// Makes an empty file, for its owner only. It is an error if the name is taken.
  package static func makeNewFile(_ path: String) throws(SystemError) {
    close(try open(path, flags: O_WRONLY | O_CREAT | O_EXCL))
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

  /// For its owner only.
  package static func makeRunnable(_ path: String) throws(SystemError) {
    guard chmod(path, 0o700) == 0 else { throw SystemError() }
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

  /// False on NFS, SMB, FUSE and whatever else another host may share.
  package static func isOnLocalDisk(_ path: String) -> Bool { blossom_is_on_local_disk(path) }

  package static func isWritable(_ path: String) -> Bool { access(path, W_OK) == 0 }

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

  /// The path itself, then each folder above it.
  package static func pathsUp(from path: String) -> [String] {
    let above: String = folder(of: path)
    return above == path ? [path] : [path] + pathsUp(from: above)
  }

  package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

  /// Not a folder, a device or a pipe, which could keep a reader waiting.
  package static func isRegularFile(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
  }

  package static func facts(of path: String) -> (size: Int, modified: Date)? {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    let seconds = Double(status.st_mtim.tv_sec) + Double(status.st_mtim.tv_nsec) / 1e9
    return (status.st_size, Date(timeIntervalSince1970: seconds))
  }

  /// Returns a descriptor that no child inherits, and that the caller closes. A new file is its owner's alone.
  static func open(_ path: String, flags: Int32) throws(SystemError) -> Int32 {
    let descriptor: Int32 = Glibc.open(path, flags | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw SystemError() }
    return descriptor
  }

  /// Returns the descriptor of a new file in memory, ready to be read from its start. The caller closes it.
  static func openInMemory(holding contents: Bytes) throws(SystemError) -> Int32 {
    let descriptor: Int32 = blossom_memory_file()
    guard descriptor >= 0 else { throw SystemError() }
    do {
      try write(contents, to: descriptor)
    } catch {
      close(descriptor)
      throw error
    }
    lseek(descriptor, 0, SEEK_SET)
    return descriptor
  }
}
