// Other targets reach the C library through this import, so a port to another system starts here.
@_exported import FoundationEssentials
@_exported import Glibc

package typealias Bytes = [UInt8]

/// A failed system call.
package struct SystemError: Error, Equatable, CustomStringConvertible {
  package let code: Int32

  package init(_ code: Int32 = errno) { self.code = code }

  package var description: String { String(cString: strerror(code)) }
}

extension Comparable {
  /// The nearest value from `low` to `high`. An empty range gives `low`.
  package func clamped(_ low: Self, _ high: Self) -> Self { max(low, min(self, high)) }
}

extension Array {
  package subscript(safe index: Int) -> Element? { indices.contains(index) ? self[index] : nil }
}
