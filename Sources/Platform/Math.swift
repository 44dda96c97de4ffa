import Glibc

/// The functions that Swift's standard library leaves to the C library.
package enum Math {
  package static func sin(_ angle: Double) -> Double { Glibc.sin(angle) }

  package static func hypot(_ x: Double, _ y: Double) -> Double { Glibc.hypot(x, y) }
}
