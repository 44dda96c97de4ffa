import Glibc

/// The two descriptors of a new pipe. Whoever makes it closes both.
struct PipeEnds {
  let reader: Int32
  let writer: Int32

  init() throws(SystemError) {
    var ends: [Int32] = [0, 0]
    guard pipe(&ends) == 0 else { throw SystemError() }
    reader = ends[0]
    writer = ends[1]
  }
}
