import Library
import Platform

/// The spellings that people and spreadsheets give to the values of any table.
enum CellValue {
  /// Never asked of a name, since `NA` may be a film.
  static func isNothing(_ text: String) -> Bool {
    text.isEmpty || ["-", "–", "—", "?", "na", "n/a", "#n/a", "null", "none", "nan", "\\n"].contains(text.lowercased())
  }

  /// With a decimal point or comma, or in stars such as `★★★½`.
  static func number(_ text: String) -> Double? {
    if let plain = Double(text) { return plain }
    if !text.isEmpty && text.allSatisfy({ $0 == "★" || $0 == "½" }) {
      return text.reduce(0) { $0 + ($1 == "★" ? 1 : 0.5) }
    }
    return Double(String(text.folded.map { $0 == "," ? "." : $0 }))
  }

  /// Also as a spreadsheet formats it: `1999.0`, `1,999`, `1 999,00`.
  static func wholeNumber(_ text: String) -> Int? {
    if text.isEmpty { return nil }
    if let plain = Int(text) { return plain }
    var groups: [Substring] = text.folded.split { ",.'’".contains($0) || $0.isWhitespace }
    if groups.count > 1, let last = groups.last, last.count < 3, last.allSatisfy({ $0 == "0" }) { groups.removeLast() }
    guard groups.dropFirst().allSatisfy({ $0.count == 3 }) else { return nil }
    return Int(groups.joined())
  }

  /// Also the first of a span such as `2008–2013`.
  static func year(_ text: String) -> Int? {
    if let plain = Int(text), ImportRow.years.contains(plain) { return plain }
    let first: Substring = text.drop { $0 == "(" }.prefix { !"-–/()".contains($0) }
    guard let year = wholeNumber(String(first)), ImportRow.years.contains(year) else { return nil }
    return year
  }

  /// Parts `Chernobyl (2019)` into its name and its year. Nil if it does not end in one.
  static func nameAndYear(_ text: String) -> (name: String, year: Int)? {
    guard text.utf8.last == UInt8(ascii: ")"), text.dropLast(5).hasSuffix(" ("),
      let year = Int(text.dropLast().suffix(4)), ImportRow.years.contains(year)
    else { return nil }
    return (String(text.dropLast(7)), year)
  }

  static func flag(_ text: String) -> Bool? {
    guard !text.isEmpty else { return nil }
    var word = String(String.UnicodeScalarView(text.folded.unicodeScalars.filter { $0 != "\u{FE0F}" && $0 != " " }))
    while word.last == "." || word.last == "!" { word.removeLast() }
    if yesWords.contains(word) { return true }
    if noWords.contains(word) { return false }
    return nil
  }

  /// Also as a spreadsheet in each language writes a ticked box.
  private static let yesWords: Set<String> = [
    "yes", "y", "yep", "yeah", "true", "1", "1.0", "x", "[x]", "✓", "✔", "✅", "☑", "☒", "👍", "ja", "j", "wahr", "oui",
    "o", "vrai", "si", "s", "verdadero", "vero", "sim", "verdadeiro", "waar",
  ]
  private static let noWords: Set<String> = [
    "no", "n", "nope", "false", "0", "0.0", "[]", "✗", "✘", "❌", "☐", "⬜", "nein", "falsch", "non", "faux", "falso",
    "nao", "nee", "neen", "onwaar",
  ]
}
