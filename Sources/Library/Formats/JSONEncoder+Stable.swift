import Platform

extension JSONEncoder {
  /// An encoder that always writes the same bytes for the same value, on one line.
  static func stable() -> JSONEncoder {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return encoder
  }
}
