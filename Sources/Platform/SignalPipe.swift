import CPlatform
import Glibc

/// Signals as bytes on a pipe, so that an event loop handles them like any other input.
package struct SignalPipe: Sendable {
  package let descriptor: Int32

  package init(_ signals: [Signal]) throws(SystemError) {
    let results: [Int32] = signals.map { blossom_forward_signal($0.number) }
    guard let descriptor = results.min(), descriptor >= 0 else { throw SystemError() }
    self.descriptor = descriptor
  }

  /// Those that have arrived since the last call.
  package func take() -> Set<Signal> {
    var buffer = Bytes(repeating: 0, count: 256)
    let count: Int = read(descriptor, &buffer, buffer.count)
    let numbers: [Int32] = buffer.prefix(max(0, count)).map(Int32.init)
    return Set(Signal.allCases.filter { numbers.contains($0.number) })
  }
}
