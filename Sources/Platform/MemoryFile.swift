import CPlatform
import Glibc

/// A file in memory, for collecting what a C library insists on writing to a descriptor.
package final class MemoryFile {
  package let stream: UnsafeMutablePointer<FILE>

  package init() throws(SystemError) {
    guard let stream = fdopen(blossom_memory_file(), "r+") else { throw SystemError() }
    self.stream = stream
  }

  deinit { fclose(stream) }

  /// What has been written since the last call.
  package func take() -> Bytes {
    let descriptor: Int32 = fileno(stream)
    let length: Int = lseek(descriptor, 0, SEEK_CUR)
    guard length > 0 else { return [] }
    lseek(descriptor, 0, SEEK_SET)
    return Bytes(unsafeUninitializedCapacity: length) { bytes, count in
      count = max(0, pread(descriptor, bytes.baseAddress, length, 0))
    }
  }
}
