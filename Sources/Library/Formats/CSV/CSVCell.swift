import Catalog

/// Text as a CSV cell that no spreadsheet takes for a formula.
enum CSVCell {
  /// `escape` goes before a quote inside quotes: a second quote as a rule, a backslash for Letterboxd.
  static func encode(_ text: String, escape: Unicode.Scalar = "\"") -> String {
    let guarded: String = looksLikeFormula(text) ? "'" + text : text
    guard guarded.utf8.contains(where: ",;\t\"\r\n".utf8.contains) else { return guarded }
    var quoted = String.UnicodeScalarView()
    for scalar in guarded.unicodeScalars {
      if scalar == "\"" || scalar == escape { quoted.append(escape) }
      quoted.append(scalar)
    }
    return "\"\(String(quoted))\""
  }

  /// Takes off the apostrophe that `encode` put on.
  static func unguarded(_ cell: String) -> String {
    guard cell.utf8.first == UInt8(ascii: "'"), looksLikeFormula(cell) else { return cell }
    return String(cell.unicodeScalars.dropFirst())
  }

  /// Text that only looks guarded is guarded too, so that taking one apostrophe off is always right.
  private static func looksLikeFormula(_ text: String) -> Bool {
    guard let first = text.unicodeScalars.first(where: { $0 != "'" && $0 != " " }) else { return false }
    return "=+-@\t\r＝＋－＠".unicodeScalars.contains(first)
  }
}
