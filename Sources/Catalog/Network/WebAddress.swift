import Platform

/// Builds and checks http and https addresses.
package enum WebAddress {
  typealias Query = [(name: String, value: String?)]

  /// Parameters without a value are left out.
  static func make(_ base: String, _ path: String = "", _ query: Query = []) -> String {
    let pairs: [String] = query.compactMap { name, value in value.map { "\(name)=\(escape($0))" } }
    guard !pairs.isEmpty else { return base + path }
    let separator: String = if base.contains("?") { "&" } else { "?" }
    return base + path + separator + pairs.joined(separator: "&")
  }

  /// Escapes all but unreserved characters. `URLQueryItem` would leave `+` alone, which servers read as a space.
  package static func escape(_ text: String) -> String {
    var escaped: String = ""
    for byte in text.utf8 {
      let character = Character(Unicode.Scalar(byte))
      let isPlain: Bool = byte < 0x80 && (character.isLetter || character.isNumber || "-._~".contains(character))
      if isPlain {
        escaped.append(character)
      } else {
        escaped += "%" + String(0x100 + Int(byte), radix: 16, uppercase: true).dropFirst()
      }
    }
    return escaped
  }

  /// The text as an address that is safe to fetch, print or hand to a program. Nil unless it is http or https.
  package static func checked(_ text: String?) -> String? {
    guard let text = text?.trimmed, text.utf8.count <= 8000, origin(of: text) != nil else { return nil }
    if text.utf8.allSatisfy({ $0 > 0x20 && $0 < 0x7F }) { return text }
    let pieces: [String] = text.unicodeScalars.map { scalar in
      if (0x21..<0x7F).contains(scalar.value) { String(scalar) } else { escape(String(scalar)) }
    }
    return pieces.joined()
  }

  static func withoutPassword(_ address: String) -> String {
    guard let host = address.firstRange(of: "://")?.upperBound,
      let at = address[host...].prefix(while: { !"/?#".contains($0) }).lastIndex(of: "@")
    else { return address }
    return String(address[..<host] + address[at...].dropFirst())
  }

  /// The scheme, host and port, as written.
  package static func origin(of address: String) -> String? {
    // Read as bytes, as libcurl does: to Swift, a slash with a combining mark after it is no slash.
    let lowered: Bytes = address.utf8.map { (0x41...0x5A).contains($0) ? $0 | 0x20 : $0 }
    guard let scheme = ["https://", "http://"].first(where: { lowered.starts(with: $0.utf8) }) else { return nil }
    let host: ArraySlice<UInt8> = lowered.dropFirst(scheme.count).prefix { !"/?#".utf8.contains($0) }
    guard !host.isEmpty else { return nil }
    return scheme + String(decoding: host, as: UTF8.self)
  }
}
