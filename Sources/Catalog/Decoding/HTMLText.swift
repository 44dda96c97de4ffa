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
      text += (piece.hasPrefix("/p>") || piece.hasPrefix("br") ? "\n" : "") + piece[end...].dropFirst()
    }
    return decodingEntities(text).paragraphs
  }

  private static func entity(_ name: Substring) -> String? {
    guard name.hasPrefix("#") else { return entities[name] }
    let isHex: Bool = name.hasPrefix("#x") || name.hasPrefix("#X")
    return UInt32(name.dropFirst(isHex ? 2 : 1), radix: isHex ? 16 : 10).flatMap(Unicode.Scalar.init).map(String.init)
  }
}
