import CPlatform

/// Signals as bytes on a pipe, so that an event loop handles them like any other input.
package struct Signals: Sendable {
  package let descriptor: Int32

  package init(_ numbers: [Int32]) throws(SystemError) {
    guard let descriptor = numbers.map(blossom_forward_signal).min(), descriptor >= 0 else { throw SystemError() }
    self.descriptor = descriptor
  }

  /// Those that have arrived since the last call.
  package func take() -> Set<Int32> {
    var numbers: Bytes = Bytes(repeating: 0, count: 256)
    let count: Int = read(descriptor, &numbers, numbers.count)
    return Set(numbers[..<max(0, count)].map(Int32.init))
  }

  /// Stops the process as Ctrl-Z would. Returns when it continues, or at once if no shell could continue it.
  package static func stop(wholeGroup: Bool) { blossom_stop(wholeGroup) }
}
