import Catalog
import Library
import Platform

/// The many ways in which a cell spells one value.
extension TitleTable {
  static func answer(_ text: String) -> Bool? {
    guard !text.isEmpty else { return nil }
    let word = String(
      String.UnicodeScalarView(text.folded.unicodeScalars.filter { !"\u{FE0F}.! ".unicodeScalars.contains($0) }))
    if yesWords.contains(word) { return true }
    if noWords.contains(word) { return false }
    return nil
  }

  /// Also as a spreadsheet in each language writes a ticked box.
  private static let yesWords: Set<String> = [
    "yes", "y", "yep", "yeah", "true", "1", "x", "[x]", "✓", "✔", "✅", "☑", "☒", "👍", "ja", "j", "wahr", "oui", "o",
    "vrai", "si", "s", "verdadero", "vero", "sim", "verdadeiro", "waar",
  ]
  private static let noWords: Set<String> = [
    "no", "n", "nope", "false", "0", "[]", "✗", "✘", "❌", "☐", "⬜", "nein", "falsch", "non", "faux", "falso", "nao",
    "nee", "neen", "onwaar",
  ]

  /// A time with its zone, as Blossom exports it.
  static func moment(_ text: String) -> Date? {
    guard text.utf8.count >= 20, Day(text).map({ ImportRow.years.contains($0.year) }) == true else { return nil }
    return try? Date(text.replacing(" ", with: "T", maxReplacements: 1), strategy: .iso8601)
  }

  /// Whether it heads a row that adds up the others.
  static func isSum(_ name: String) -> Bool { name.utf8.count < 16 && sumWords.contains(name.lowercased()) }

  private static let sumWords: Set<String> = [
    "total", "total:", "totals", "sum", "average", "summe", "gesamt", "durchschnitt", "moyenne", "promedio", "totale",
    "totaal", "gemiddelde",
  ]
}
