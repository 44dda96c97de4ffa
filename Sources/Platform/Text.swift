import CUTF8Proc
import Glibc

extension Unicode.Scalar {
  /// Controls and direction overrides, which would steer a terminal instead of showing in it.
  package var steersTerminal: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }

  /// The terminal columns that this scalar takes: 0, 1 or 2.
  package var columns: Int { value < 0x7F ? 1 : Int(utf8proc_charwidth(Int32(value))) }
}

extension String {
  /// One line that is safe to print: controls become spaces, and runs of space become one.
  package var singleLine: String {
    if isPlainLine { return self }
    var line = UnicodeScalarView()
    var spaceIsDue: Bool = false
    for scalar in unicodeScalars {
      if scalar == " " || scalar.steersTerminal {
        spaceIsDue = !line.isEmpty
        continue
      }
      if spaceIsDue { line.append(" ") }
      spaceIsDue = false
      line.append(scalar)
    }
    return String(line)
  }

  /// Safe to print, with its line breaks kept.
  package var paragraphs: String {
    if isPlainLine { return trimmed }
    return split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map { String($0).singleLine }
      .joined(separator: "\n").trimmed
  }

  /// Safe to print, and otherwise as it was written: line breaks, tabs and runs of space are kept.
  package var withoutControls: String {
    if isPlainLine { return self }
    var text: String = ""
    for character in self {
      if character.isNewline {
        text.append("\n")
      } else {
        text.unicodeScalars += character.unicodeScalars.map { $0.steersTerminal && $0 != "\t" ? " " : $0 }
      }
    }
    return text
  }

  /// Whether `singleLine` has nothing to change, as with nearly all text. Judged on bytes, which is many times quicker.
  private var isPlainLine: Bool {
    var second: UInt8 = 0
    var last: UInt8 = 0x20
    for byte in utf8 {
      let isControl: Bool = byte < 0x20 || byte == 0x7F || (last == 0xC2 && byte < 0xA0)
      let isSecondSpace: Bool = byte == 0x20 && last == 0x20
      // U+2028 to U+202E, and the block that holds U+2066 to U+2069.
      let mayBeDirection: Bool = second == 0xE2 && ((last == 0x80 && (0xA8...0xAE).contains(byte)) || last == 0x81)
      if isControl || isSecondSpace || mayBeDirection { return false }
      second = last
      last = byte
    }
    return last != 0x20
  }

  package var trimmed: String {
    if let first = utf8.first, let last = utf8.last, (0x21..<0x7F).contains(first), (0x21..<0x7F).contains(last) {
      return self
    }
    guard let start = firstIndex(where: { !$0.isWhitespace }), let end = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[start...end])
  }

  /// Short, safe to print, and in quotes.
  package var quoted: String { "“\(String(unicodeScalars.prefix(60)).singleLine)”" }

  /// One word to a shell, whatever it holds.
  package var forShell: String { "'" + unicodeScalars.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'" }

  package var capitalisedFirst: String { prefix(1).uppercased() + dropFirst() }

  package var nonEmpty: String? { isEmpty ? nil : self }

  /// Without case or accents, for sorting and matching. Kana keep their voicing marks, which change the letter.
  package var folded: String {
    if utf8.allSatisfy({ $0 < 0x80 }) { return lowercased() }
    let options: UInt32 = UTF8PROC_DECOMPOSE.rawValue | UTF8PROC_COMPAT.rawValue | UTF8PROC_CASEFOLD.rawValue
    var mapped: UnsafeMutablePointer<UInt8>?
    let count: Int = utf8proc_map(Bytes(utf8), utf8.count, &mapped, utf8proc_option_t(options))
    defer { free(mapped) }
    guard count >= 0 else { return lowercased() }
    let decomposed = String(decoding: UnsafeBufferPointer(start: mapped, count: count), as: UTF8.self)
    var plain: String = ""
    for scalar in decomposed.unicodeScalars where !(0x300...0x36F).contains(scalar.value) {
      plain += Self.plainSpellings[scalar] ?? String(scalar)
    }
    return plain
  }

  /// Letters that people type as plain ones, though Unicode gives them no decomposition.
  private static let plainSpellings: [Unicode.Scalar: String] = [
    "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "‘": "'",
  ]

  /// A hash that is the same in every run (FNV-1a), unlike `hashValue`.
  package var stableHash: UInt64 {
    utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
  }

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

/// Such as `1 item` or `2 items`.
package func counted(_ count: Int, _ noun: String) -> String {
  if count == 1 { "1 \(noun)" } else { "\(count) \(noun)s" }
}

extension String? {
  /// Two notes on one thing, as two paragraphs.
  package func joining(_ other: String?) -> String? {
    guard let own = self, let other, own != other else { return self ?? other }
    return own + "\n\n" + other
  }
}
