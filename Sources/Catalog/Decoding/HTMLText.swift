import Platform

/// Turns the little HTML that services put in their text into plain text.
package enum HTMLText {
  private static let entities: [Substring: String] = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": " ", "ndash": "–", "mdash": "—",
    "hellip": "…", "lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "eacute": "é",
  ]

  /// Decodes once, so `&amp;lt;` becomes `&lt;`.
  package static func decodingEntities(_ text: String) -> String {
    let pieces: [Substring] = text.split(separator: "&", omittingEmptySubsequences: false)
    var decoded = String(pieces.first ?? "")
    for piece in pieces.dropFirst() {
      if let end = piece.prefix(12).firstIndex(of: ";"), let character = entity(piece[..<end]) {
        decoded += character + piece[end...].dropFirst()
      } else {
        decoded += "&" + piece
      }
    }
    return decoded
  }

  package static func plain(_ html: String) -> String {
    let pieces: [Substring] = html.split(separator: "<", omittingEmptySubsequences: false)
    var text = String(pieces.first ?? "")
    for piece in pieces.dropFirst() {
      guard let end = piece.firstIndex(of: ">") else {
        text += "<" + piece
        continue
      }
      if piece.hasPrefix("/p>") || piece.hasPrefix("br") { text += "\n" }
      text += piece[end...].dropFirst()
    }
    return decodingEntities(text).paragraphs
  }

  private static func entity(_ name: Substring) -> String? {
    guard name.hasPrefix("#") else { return entities[name] }
    let isHex: Bool = name.hasPrefix("#x") || name.hasPrefix("#X")
    let code: UInt32? = if isHex { UInt32(name.dropFirst(2), radix: 16) } else { UInt32(name.dropFirst()) }
    return code.flatMap(Unicode.Scalar.init).map(String.init)
  }
}
