import CZlib
import Platform

/// A gzip stream through zlib, a piece at a time. Its checksum shows whether it arrived whole.
final class Gzip {
  enum Direction { case packing, unpacking }

  /// zlib's way to ask for its largest window, with gzip's header.
  private static let windowBits: Int32 = 15 + 16
  private static let pieceSize: Int = 1 << 15

  private(set) var hasEnded: Bool = false
  private let direction: Direction
  /// zlib keeps this address.
  private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)

  init(_ direction: Direction) {
    self.direction = direction
    stream.initialize(to: z_stream())
    let size = Int32(MemoryLayout<z_stream>.size)
    // If this fails for want of memory, so does the first step.
    switch direction {
    case .packing:
      deflateInit2_(
        stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, Self.windowBits, 8, Z_DEFAULT_STRATEGY, ZLIB_VERSION, size)
    case .unpacking: inflateInit2_(stream, Self.windowBits, ZLIB_VERSION, size)
    }
  }

  deinit {
    if direction == .packing { deflateEnd(stream) } else { inflateEnd(stream) }
    stream.deallocate()
  }

  /// Passes what comes out to `take`. The last call for a stream that is being packed must say that it is.
  func feed(_ input: Bytes, isLast: Bool, take: (ArraySlice<UInt8>) throws -> Void) throws {
    var piece = Bytes(repeating: 0, count: Self.pieceSize)
    try input.withUnsafeBufferPointer { input in
      stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
      stream.pointee.avail_in = UInt32(clamping: input.count)
      repeat {
        let code: Int32 = piece.withUnsafeMutableBufferPointer { step(into: $0, isLast: isLast) }
        guard [Z_OK, Z_STREAM_END, Z_BUF_ERROR].contains(code) else { throw BatchFault.notWhole }
        hasEnded = code == Z_STREAM_END
        try take(piece.dropLast(Int(stream.pointee.avail_out)))
      } while !hasEnded && stream.pointee.avail_out == 0
    }
  }

  private func step(into piece: UnsafeMutableBufferPointer<UInt8>, isLast: Bool) -> Int32 {
    stream.pointee.next_out = piece.baseAddress
    stream.pointee.avail_out = UInt32(piece.count)
    guard direction == .packing else { return inflate(stream, Z_NO_FLUSH) }
    return deflate(stream, isLast ? Z_FINISH : Z_NO_FLUSH)
  }
}
