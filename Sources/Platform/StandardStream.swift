import Glibc

/// Standard input, output or error.
package enum StandardStream: Int32, Sendable {
  case input, output, error

  package var descriptor: Int32 { rawValue }

  package var isTerminal: Bool { isatty(descriptor) == 1 }

  /// Writes all of `bytes`, unbuffered.
  package func write(_ bytes: Bytes) throws(SystemError) { try Files.write(bytes, to: descriptor) }
}
