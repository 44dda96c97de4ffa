import Platform

extension UInt8 {
  var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
}

extension String {
  /// As a name should be stored: one line, without spaces of any width around it.
  var tidied: String { utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F } ? self : singleLine.trimmed }

  /// Short, safe to print, and in quotes.
  package var quoted: String { "“\(String(unicodeScalars.prefix(60)).singleLine)”" }

  package var capitalisedFirst: String { prefix(1).uppercased() + dropFirst() }
}

extension String? {
  /// Two notes on one thing, as two paragraphs.
  func joining(_ other: String?) -> String? {
    guard let own = self, let other, own != other else { return self ?? other }
    return own + "\n\n" + other
  }
}
