import Glibc

package enum Memory {
  /// Inlinable, since every frame compares every row.
  @inlinable package static func isEqual(_ left: UnsafeRawPointer, _ right: UnsafeRawPointer, byteCount: Int) -> Bool {
    memcmp(left, right, byteCount) == 0
  }
}
