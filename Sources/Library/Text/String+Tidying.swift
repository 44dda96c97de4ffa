import Platform

extension String {
  /// As a name should be stored: one line, without spaces of any width around it.
  var tidied: String { utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F } ? self : singleLine.trimmed }

  /// Whether it is past the limit of a note, which is the longest text that a record may hold.
  var isTooLongToKeep: Bool { utf8.count > ViewingDetails.noteLimit && count > ViewingDetails.noteLimit }

  /// Without case, accents, spaces or punctuation, as the lists of known words are written.
  var wordKey: String { String(unicodeScalars.prefix(60)).folded.filter { $0.isLetter || $0.isNumber } }

  /// Its runs of letters, without case or accents.
  var foldedWords: [String] { folded.split { !$0.isLetter }.map(String.init) }

  /// The folders and the name of a path in a ZIP, which may have been made on Windows.
  var pathSteps: [Substring] { split { $0 == "/" || $0 == "\\" } }

  /// The name in a path, without its folders.
  package var fileName: String { String(split(separator: "/").last ?? "") }
}

extension String? {
  /// Two notes on one thing, as two paragraphs.
  func joining(_ other: String?) -> String? {
    guard let own = self, let other, own != other else { return self ?? other }
    return own + "\n\n" + other
  }
}
