// Other targets reach the C library through this import, so a port to another system starts here.
@_exported import FoundationEssentials
@_exported import Glibc

package typealias Bytes = [UInt8]
