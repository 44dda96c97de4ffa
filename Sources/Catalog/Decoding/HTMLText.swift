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
    return pieces.dropFirst().reduce(into: String(pieces.first ?? "")) { decoded, piece in
      if let end = piece.prefix(12).firstIndex(of: ";"), let character = entity(piece[..<end]) {
        decoded += character + piece[end...].dropFirst()
      } else {
        decoded += "&" + piece
      }
    }
  }

  package static func plain(_ html: String) -> String {
    let pieces: [Substring] = html.split(separator: "<", omittingEmptySubsequences: false)
    let text: String = pieces.dropFirst().reduce(into: String(pieces.first ?? "")) { text, piece in
      guard let end = piece.firstIndex(of: ">") else { return text += "<" + piece }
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
