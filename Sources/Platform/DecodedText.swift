import Glibc

/// The text of a file that a person saved.
package struct DecodedText: Equatable, Sendable {
  /// Why a file's bytes are no text. `description` goes on from the file's name.
  package enum Fault: Error, Equatable, CustomStringConvertible {
    /// The rest of the file is UTF-8, so reading it all as Windows-1252 would garble every accent.
    case strayByte(line: Int)
    case system(SystemError)

    package var description: String {
      switch self {
      case .strayByte(let line):
        "is UTF-8, but line \(line) holds a byte that is not. Type that line again, or save the file as UTF-8."
      case .system(let error): "can't be read: \(error)."
      }
    }
  }

  package let text: String
  /// It was not Unicode, and was read in the encoding of old Western files.
  package let isWindows1252: Bool

  package init(_ bytes: Bytes) throws(Fault) {
    if let unicode = try Self.unicode(bytes) {
      text = unicode
      isWindows1252 = false
      return
    }
    let repaired = String(decoding: bytes, as: UTF8.self)
    // Windows-1252 has a few pairs, such as ß“, that are also UTF-8, so one sound letter proves nothing.
    let strays: Int = repaired.unicodeScalars.count { $0 == "\u{FFFD}" }
    if bytes.starts(with: "\u{FEFF}".utf8) || repaired.unicodeScalars.count(where: { !$0.isASCII }) >= 2 * strays {
      let sound: Int = zip(bytes, repaired.utf8).prefix { $0 == $1 }.count
      let before = String(decoding: bytes.prefix(sound), as: UTF8.self)
      throw .strayByte(line: before.count(where: \.isNewline) + 1)
    }
    text = try Self.windows1252(bytes)
    isWindows1252 = true
  }

  /// Foundation reads UTF-8, and UTF-16 or UTF-32 with a byte-order mark, but only from a file.
  private static func unicode(_ bytes: Bytes) throws(Fault) -> String? {
    // Plain UTF-8 needs no such file, which a limit on file sizes could forbid.
    if !bytes.starts(with: "\u{FEFF}".utf8), let plain = String(validating: bytes, as: UTF8.self) { return plain }
    let file: Int32
    do { file = try Files.openInMemory(holding: bytes) } catch { throw .system(error) }
    defer { close(file) }
    var encoding: String.Encoding = .utf8
    do {
      return try String(contentsOfFile: "/proc/self/fd/\(file)", usedEncoding: &encoding)
    } catch let error as CocoaError where [.fileReadCorruptFile, .fileReadUnknownStringEncoding].contains(error.code) {
      return nil
    } catch {
      throw .system(.inputOutput)
    }
  }

  /// The five bytes that the encoding leaves undefined are dropped.
  private static func windows1252(_ bytes: Bytes) throws(Fault) -> String {
    guard let converter = iconv_open("UTF-8//IGNORE", "WINDOWS-1252"), Int(bitPattern: converter) != -1 else {
      throw .system(SystemError())
    }
    defer { iconv_close(converter) }
    var source: [CChar] = bytes.map(CChar.init(truncatingIfNeeded:))
    // No character takes more than three bytes in UTF-8.
    let converted = [CChar](unsafeUninitializedCapacity: 3 * bytes.count) { buffer, count in
      source.withUnsafeMutableBufferPointer { source in
        var input: UnsafeMutablePointer<CChar>? = source.baseAddress
        var output: UnsafeMutablePointer<CChar>? = buffer.baseAddress
        var left: Int = source.count
        var room: Int = buffer.count
        var leftBefore: Int = .max
        // The C library may stop after a stretch in which it dropped a byte.
        while left > 0 && left < leftBefore {
          leftBefore = left
          iconv(converter, &input, &left, &output, &room)
        }
        count = buffer.count - room
      }
    }
    return converted.withUnsafeBytes { String(decoding: $0, as: UTF8.self) }
  }
}
