/// Reads text files in the encodings that editors and spreadsheets save them in.
package enum TextDecoding {
  /// Goes by a byte-order mark, else tries UTF-16, strict UTF-8 and Windows-1252 in turn. The mark is dropped.
  package static func string(from bytes: Bytes) -> String {
    if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { return eightBit(bytes.dropFirst(3)) }
    if bytes.starts(with: [0xFF, 0xFE, 0, 0]) { return convert(bytes.dropFirst(4), from: "UTF-32LE", unit: 4) }
    if bytes.starts(with: [0, 0, 0xFE, 0xFF]) { return convert(bytes.dropFirst(4), from: "UTF-32BE", unit: 4) }
    if bytes.starts(with: [0xFF, 0xFE]) { return convert(bytes.dropFirst(2), from: "UTF-16LE", unit: 2) }
    if bytes.starts(with: [0xFE, 0xFF]) { return convert(bytes.dropFirst(2), from: "UTF-16BE", unit: 2) }
    if let encoding = unmarkedUTF16(bytes) { return convert(bytes[...], from: encoding, unit: 2) }
    return eightBit(bytes[...])
  }

  private static func eightBit(_ bytes: ArraySlice<UInt8>) -> String {
    let text: String = String(decoding: bytes, as: UTF8.self)
    let isUnrepaired: Bool = text.utf8.count == bytes.count && text.utf8.elementsEqual(bytes)
    return isUnrepaired ? text : convert(bytes, from: "WINDOWS-1252", unit: 1)
  }

  /// Eight-bit text has no zero bytes. UTF-16 has one in each ASCII character, always on the same side.
  private static func unmarkedUTF16(_ bytes: Bytes) -> String? {
    let sample: ArraySlice<UInt8> = bytes.prefix(4096)
    var zeros: [Int] = [0, 0]
    for index in sample.indices where sample[index] == 0 { zeros[index % 2] += 1 }
    guard max(zeros[0], zeros[1]) > max(sample.count / 32, 2 * min(zeros[0], zeros[1])) else { return nil }
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE"
  }

  /// Each `unit` of bytes that the encoding does not define becomes U+FFFD.
  private static func convert(_ bytes: ArraySlice<UInt8>, from encoding: String, unit: Int) -> String {
    guard let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else {
      return String(decoding: bytes, as: UTF8.self)
    }
    defer { iconv_close(converter) }
    var text: Bytes = []
    let chunk: UnsafeMutableBufferPointer<CChar> = .allocate(capacity: 65_536)
    defer { chunk.deallocate() }
    bytes.withUnsafeBytes { source in
      var input: UnsafeMutablePointer<CChar>? = .init(mutating: source.bindMemory(to: CChar.self).baseAddress)
      var left: Int = source.count
      while left > 0 {
        var output: UnsafeMutablePointer<CChar>? = chunk.baseAddress
        var room: Int = chunk.count
        let isUndefined: Bool = iconv(converter, &input, &left, &output, &room) == -1 && errno != E2BIG
        text += UnsafeRawBufferPointer(chunk).dropLast(room)
        if isUndefined {
          text += "\u{FFFD}".utf8
          input = input?.advanced(by: min(unit, left))
          left -= unit
        }
      }
    }
    return String(decoding: text, as: UTF8.self)
  }
}
