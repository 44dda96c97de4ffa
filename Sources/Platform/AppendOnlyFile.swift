import Glibc

/// An open file that several processes may add to at once. It is made if need be, for its owner only.
package final class AppendOnlyFile: Sendable {
  private let descriptor: Int32

  package init(path: String) throws(SystemError) {
    descriptor = try Files.open(path, flags: O_WRONLY | O_CREAT | O_APPEND)
  }

  deinit { close(descriptor) }

  package var size: Int { lseek(descriptor, 0, SEEK_END) }

  package func append(_ bytes: Bytes) throws(SystemError) { try Files.write(bytes, to: descriptor) }

  package func removeAll() throws(SystemError) {
    guard ftruncate(descriptor, 0) == 0 else { throw SystemError() }
  }
}
