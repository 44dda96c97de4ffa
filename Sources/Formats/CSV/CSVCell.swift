import Platform

/// Text as a CSV cell that is safe to print, and that no spreadsheet takes for a formula.
enum CSVCell {
  static func encode(_ text: String) -> String {
    let plain: String = text.withoutControls
    return quotedIfNeeded(looksLikeFormula(plain) ? "'" + plain : plain)
  }

  /// Letterboxd would show an apostrophe, so the guard is a space. It wants a backslash before a quote inside quotes.
  static func encodeForLetterboxd(_ text: String) -> String {
    let plain: String = text.withoutControls
    return quotedIfNeeded(looksLikeFormula(plain) ? " " + plain : plain, escape: "\\")
  }

  /// Takes off the apostrophe that `encode` put on.
  static func unguarded(_ cell: String) -> String {
    guard cell.utf8.first == UInt8(ascii: "'"), looksLikeFormula(cell) else { return cell }
    return String(cell.unicodeScalars.dropFirst())
  }

  /// Text that only looks guarded is guarded too, so that taking one apostrophe off is always right.
  static func looksLikeFormula(_ text: String) -> Bool {
    guard let first = text.unicodeScalars.first(where: { $0 != "'" && $0 != " " }) else { return false }
    return "=+-@\t\r＝＋－＠".unicodeScalars.contains(first)
  }

  /// `escape` goes before a quote inside the quotes.
  static func quotedIfNeeded(_ text: String, escape: Unicode.Scalar = "\"") -> String {
    let startsWithSpace = text.utf8.first == UInt8(ascii: " ")
    guard startsWithSpace || text.utf8.contains(where: ",;\t\"\n".utf8.contains) else { return text }
    var quoted = String.UnicodeScalarView()
    for scalar in text.unicodeScalars {
      if scalar == "\"" || scalar == escape { quoted.append(escape) }
      quoted.append(scalar)
    }
    return "\"\(String(quoted))\""
  }
}
