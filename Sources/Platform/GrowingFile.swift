import CPlatform
import Glibc

/// A large file that is written over several runs, under a name that does not pass for the whole.
package final class GrowingFile {
  /// After this many bytes the disk is told to begin writing, so that little is left to wait for at the end.
  private static let writingStep: Int = 8 << 20

  package private(set) var size: Int
  private let path: String
  private let descriptor: Int32
  private var begun: Int = 0

  package init(_ path: String) throws(SystemError) {
    try Files.makeFolder(Files.folder(of: path))
    descriptor = try Files.open(path, flags: O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW)
    size = lseek(descriptor, 0, SEEK_END)
    self.path = path
  }

  deinit { close(descriptor) }

  /// How many more bytes its disk has room for. Nil if the disk does not say.
  package var room: Int? {
    var facts = statvfs()
    guard fstatvfs(descriptor, &facts) == 0, facts.f_blocks > 0 else { return nil }
    let (bytes, isTooMany) = facts.f_bavail.multipliedReportingOverflow(by: facts.f_frsize)
    return if isTooMany { .max } else { Int(clamping: bytes) }
  }

  package func append(_ bytes: UnsafeRawBufferPointer) throws(SystemError) {
    var written = 0
    while let start = bytes.baseAddress, written < bytes.count {
      let count: Int = write(descriptor, start + written, bytes.count - written)
      guard count >= 0 || errno == EINTR else { throw SystemError() }
      written += max(0, count)
      size += max(0, count)
    }
    guard size - begun >= Self.writingStep else { return }
    blossom_begin_writing(descriptor)
    begun = size
  }

  package func removeAll() throws(SystemError) {
    guard ftruncate(descriptor, 0) == 0 else { throw SystemError() }
    size = 0
    begun = 0
  }

  /// Gives it its real name once all of it is on the disk. It never replaces a file.
  package func finish(as destination: String) throws(SystemError) {
    guard fsync(descriptor) == 0 else { throw SystemError() }
    guard !Files.exists(destination) else { throw SystemError(EEXIST) }
    try Files.move(path, to: destination)
  }
}
