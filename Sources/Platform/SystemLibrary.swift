// Only this target and the C shims touch the C library, so a port to another system starts here.
@_exported import FoundationEssentials

package typealias Bytes = [UInt8]
