extension String {
  /// As a name should be stored: one line, without spaces of any width around it.
  package var tidied: String { utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F } ? self : singleLine.trimmed }

  /// Without case, accents, spaces or punctuation, as the lists of known words are written.
  package var wordKey: String { String(unicodeScalars.prefix(60)).folded.filter { $0.isLetter || $0.isNumber } }

  /// Its runs of letters, without case or accents.
  package var foldedWords: [String] { folded.split { !$0.isLetter }.map(String.init) }

  /// The folders and the name of a path in a ZIP, which may have been made on Windows.
  package var pathSteps: [Substring] { split { $0 == "/" || $0 == "\\" } }

  /// The name in a path, without its folders.
  package var fileName: String { String(split(separator: "/").last ?? "") }
}

extension String? {
  /// Two notes on one thing, as two paragraphs.
  package func joining(_ other: String?) -> String? {
    guard let own = self, let other, own != other else { return self ?? other }
    return own + "\n\n" + other
  }
}
