import Glibc

/// An encoding that the C library can turn into UTF-8.
package struct TextEncoding: Equatable, Sendable {
  /// Where a file stops being text. `description` goes on from the file's name.
  package struct Fault: Error, Equatable, CustomStringConvertible {
    package let encoding: TextEncoding
    package let line: Int

    package var description: String { "is not \(encoding.name) text at line \(line)." }
  }

  package static let utf8: TextEncoding = .init(known: "UTF-8")

  /// The mark of UTF-32LE starts with that of UTF-16LE, so it comes first.
  private static let byteOrderMarks: [(bytes: Bytes, name: String)] = [
    ([0xEF, 0xBB, 0xBF], "UTF-8"),
    ([0xFF, 0xFE, 0, 0], "UTF-32LE"),
    ([0, 0, 0xFE, 0xFF], "UTF-32BE"),
    ([0xFF, 0xFE], "UTF-16LE"),
    ([0xFE, 0xFF], "UTF-16BE"),
  ]

  package let name: String

  /// Nil unless `iconv -l` lists the name.
  package init?(named name: String) {
    // iconv passes over other characters, and takes what follows a slash for an order to drop bad bytes.
    let isPlain: Bool = name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_.:".contains($0)) }
    guard isPlain, !name.isEmpty, let converter = Self.openConverter(from: name) else { return nil }
    iconv_close(converter)
    self.name = name
  }

  private init(known name: String) { self.name = name }

  /// A file's text in UTF-8. If the file starts with a byte-order mark, that names its encoding instead of this.
  package func decode(_ bytes: Bytes) throws(Fault) -> Bytes {
    guard let mark = Self.byteOrderMarks.first(where: { bytes.starts(with: $0.bytes) }) else {
      return try convert(bytes)
    }
    return try TextEncoding(known: mark.name).convert(Bytes(bytes.dropFirst(mark.bytes.count)))
  }

  private func convert(_ bytes: Bytes) throws(Fault) -> Bytes {
    var text: Bytes = []
    var length: Int = 0
    // UTF-8 is only checked, since a second copy of a large file might not fit in memory.
    let isCopied: Bool = self != .utf8
    let isWhole: Bool = forEachConvertedPiece(of: bytes) { piece in
      if isCopied { text += piece }
      length += piece.count
    }
    if !isCopied { text = bytes }
    guard isWhole else { throw Fault(encoding: self, line: Self.lineCount(of: text.prefix(length))) }
    return text
  }

  /// Returns false if it stopped at bytes that are no text in this encoding.
  private func forEachConvertedPiece(of bytes: Bytes, _ take: (UnsafeRawBufferPointer) -> Void) -> Bool {
    guard let converter = Self.openConverter(from: name) else { return false }
    defer { iconv_close(converter) }
    let buffer = UnsafeMutableBufferPointer<CChar>.allocate(capacity: 32_768)
    defer { buffer.deallocate() }
    return bytes.withUnsafeBytes { source in
      var input = UnsafeMutablePointer(mutating: source.baseAddress?.assumingMemoryBound(to: CChar.self))
      var left: Int = source.count
      while true {
        // Some encodings hold a letter back in case an accent follows. A last call with no input gives it up.
        if left == 0 { input = nil }
        var output: UnsafeMutablePointer<CChar>? = buffer.baseAddress
        var room: Int = buffer.count
        let hasFailed: Bool = iconv(converter, &input, &left, &output, &room) == -1 && errno != E2BIG
        take(UnsafeRawBufferPointer(start: buffer.baseAddress, count: buffer.count - room))
        if hasFailed { return false }
        if input == nil { return true }
      }
    }
  }

  private static func openConverter(from name: String) -> iconv_t? {
    guard let converter = iconv_open("UTF-8", name), Int(bitPattern: converter) != -1 else { return nil }
    return converter
  }

  /// Lines may end in LF, CR or both.
  private static func lineCount(of text: ArraySlice<UInt8>) -> Int {
    var count: Int = 1
    var previous: UInt8 = 0
    for byte in text {
      if byte == 0x0D || (byte == 0x0A && previous != 0x0D) { count += 1 }
      previous = byte
    }
    return count
  }
}
