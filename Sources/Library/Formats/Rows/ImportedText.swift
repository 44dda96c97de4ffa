import Platform

/// A file's text as UTF-8.
struct ImportedText {
  let utf8: Bytes
  /// What the user should know about how it was read.
  private(set) var note: String?

  /// `file` is its name inside a ZIP or a folder.
  init(_ bytes: Bytes, file: String?) throws(ImportError) {
    if Self.isPlainUTF8(bytes) {
      utf8 = bytes
    } else {
      let decoded: DecodedText
      do { decoded = try DecodedText(bytes) } catch {
        guard !Self.isBinary(bytes) else { throw .notText }
        throw .undecodable(file: file, error)
      }
      utf8 = Bytes(decoded.text.utf8)
      if decoded.isWindows1252 {
        note =
          "\(file ?? "The file") is not Unicode, so it was read as Windows-1252. If names look wrong, run blossom undo "
          + "and save it as UTF-8."
      }
    }
    guard !Self.isBinary(utf8) else { throw .notText }
  }

  /// Judged a piece at a time, since two more copies of a large file would not fit in memory.
  private static func isPlainUTF8(_ bytes: Bytes) -> Bool {
    guard !bytes.starts(with: "\u{FEFF}".utf8) else { return false }
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty {
      let end: Int = rest.dropFirst(1 << 20).firstIndex { !UTF8.isContinuation($0) } ?? rest.endIndex
      guard String(validating: rest[..<end], as: UTF8.self) != nil else { return false }
      rest = rest[end...]
    }
    return true
  }

  private static func isBinary(_ bytes: Bytes) -> Bool {
    let start: ArraySlice<UInt8> = bytes.prefix(4096)
    return start.count { $0 < 9 } > start.count / 200
  }
}
