import Platform

extension ImportFile {
  /// The text of the file that is being read, in UTF-8.
  func decode(_ bytes: Bytes) throws(FileError) -> Bytes {
    let text: Bytes
    do { text = try options.encoding.decode(bytes) } catch {
      // No choice of encoding would help with a picture or a spreadsheet's own format.
      if error.encoding == .utf8 && Self.isBinary(bytes) { throw .notText }
      throw .undecodable(file: member, error)
    }
    guard !Self.isBinary(text) else { throw .notText }
    return text
  }

  private static func isBinary(_ bytes: Bytes) -> Bool {
    let start: ArraySlice<UInt8> = bytes.prefix(4096)
    return start.count { $0 < 9 } > start.count / 200
  }
}
