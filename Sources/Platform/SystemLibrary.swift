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
