extension JSONEncoder {
  /// An encoder that always writes the same bytes for the same value, on one line.
  package static func stable() -> JSONEncoder {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return encoder
  }

  /// JSON that is safe to print. `encode` escapes only the controls below the space, and terminals obey others too.
  package func encodeForPrinting(_ value: some Encodable) throws -> Bytes {
    let json = Bytes(try encode(value))
    guard json.contains(where: { $0 >= 0x7F }) else { return json }
    var escaped: Bytes = []
    escaped.reserveCapacity(json.count)
    for scalar in String(decoding: json, as: UTF8.self).unicodeScalars {
      if scalar.value >= 0x7F && scalar.steersTerminal {
        let digits = String(scalar.value, radix: 16)
        escaped += ("\\u" + String(repeating: "0", count: 4 - digits.count) + digits).utf8
      } else {
        escaped += scalar.utf8
      }
    }
    return escaped
  }
}
