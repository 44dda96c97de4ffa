import Platform

/// The smallest files that real decoders and players accept.
package enum Media {
  /// Ten minutes of WAV at the lowest usual rate, so that it never ends during a test.
  static let silence: Bytes = {
    let (rate, count): (UInt32, UInt32) = (4000, 4000 * 600)
    let format = [16, 0x1_0001, rate, rate, 0x8_0001].flatMap { bytes($0).reversed() }
    let head: [Bytes] = [
      Bytes("RIFF".utf8), bytes(count + 36).reversed(), Bytes("WAVEfmt ".utf8), format, Bytes("data".utf8),
      bytes(count).reversed(),
    ]
    return head.flatMap { $0 } + Bytes(repeating: 128, count: Int(count))
  }()

  static let clip: Bytes = clip(seconds: 600)

  /// Grey, as uncompressed video.
  package static func clip(seconds: Int) -> Bytes {
    let frame = "FRAME\n" + String(repeating: "x", count: 16 * 16 * 3 / 2)
    return Bytes(("YUV4MPEG2 W16 H16 F1:1 Ip A1:1 C420jpeg\n" + String(repeating: frame, count: seconds)).utf8)
  }

  /// A PNG in one colour that follows from the name. It is wide or square if the name says so, else a poster.
  package static func picture(named name: String) -> Bytes {
    let (width, height) = name.contains("wide") ? (16, 9) : name.contains("square") ? (8, 8) : (8, 12)
    let colour = bytes(UInt32(truncatingIfNeeded: name.stableHash)).suffix(3)
    let row: Bytes = [0] + repeatElement(colour, count: width).joined()
    return png(width: width, height: height, rows: Bytes(repeatElement(row, count: height).joined()))
  }

  /// `rows` need not be as much as the size claims.
  package static func png(width: Int, height: Int, rows: Bytes) -> Bytes {
    let sums = rows.reduce((UInt32(1), UInt32(0))) { (($0.0 + UInt32($1)) % 65521, ($0.1 + $0.0 + UInt32($1)) % 65521) }
    let length = Bytes(bytes(UInt32(rows.count)).suffix(2).reversed())
    let stored: [Bytes] = [[0x78, 1, 1], length, length.map { ~$0 }, rows, bytes(sums.1 << 16 | sums.0)]
    let header: Bytes = bytes(UInt32(width)) + bytes(UInt32(height)) + [8, 2, 0, 0, 0]
    let signature: Bytes = [0x89, 0x50, 0x4E, 0x47, 13, 10, 26, 10]
    return signature + chunk("IHDR", header) + chunk("IDAT", stored.flatMap { $0 }) + chunk("IEND", [])
  }

  private static let checksums: [UInt32] = (0..<256).map { byte in
    (0..<8).reduce(byte) { sum, _ in sum & 1 == 1 ? 0xEDB8_8320 ^ (sum >> 1) : sum >> 1 }
  }

  private static func chunk(_ name: String, _ contents: Bytes) -> Bytes {
    let body = Bytes(name.utf8) + contents
    let sum = body.reduce(UInt32.max) { checksums[Int(UInt8(truncatingIfNeeded: $0) ^ $1)] ^ ($0 >> 8) }
    return bytes(UInt32(contents.count)) + body + bytes(~sum)
  }

  private static func bytes(_ number: UInt32) -> Bytes { withUnsafeBytes(of: number.bigEndian) { Bytes($0) } }
}
