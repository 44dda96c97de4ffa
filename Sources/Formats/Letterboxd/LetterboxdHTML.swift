import Catalog
import Platform

/// Letterboxd's reviews and descriptions, which hold a little HTML.
enum LetterboxdHTML {
  /// HTML that shows the note as it was written, and that no spreadsheet takes for a formula.
  static func review(from note: String) -> String {
    let html: String = escaped(note.withoutControls.trimmed)
    guard CSVCell.looksLikeFormula(html), let first = html.unicodeScalars.first else { return html }
    return "&#\(first.value);" + String(html.unicodeScalars.dropFirst())
  }

  static func text(of html: String) -> String {
    // With no tags there is no layout to tidy, so what `review(from:)` wrote comes back exactly.
    guard html.utf8.contains(UInt8(ascii: "<")) else { return HTMLText.decodingEntities(html).withoutControls.trimmed }
    let pieces: [Substring] = html.split(separator: "<", omittingEmptySubsequences: false)
    var marked = String(pieces.first ?? "")
    for piece in pieces.dropFirst() {
      // As in `<3`, a bracket that no name follows is only text.
      let isTag = piece.first?.isLetter == true || piece.first == "/"
      if piece.hasPrefix("/p>") || piece.hasPrefix("/blockquote>") { marked += "\n" }
      marked += (isTag ? "<" : "&lt;") + piece
    }
    let lines: [Substring] = HTMLText.plain(marked).split(separator: "\n", omittingEmptySubsequences: false)
    let kept: [Int] = lines.indices.filter { !lines[$0].isEmpty || lines[safe: $0 - 1]?.isEmpty == false }
    return kept.map { lines[$0] }.joined(separator: "\n")
  }

  private static func escaped(_ text: String) -> String {
    var html = ""
    for scalar in text.unicodeScalars {
      switch scalar {
      case "&": html += "&amp;"
      case "<": html += "&lt;"
      default: html.unicodeScalars.append(scalar)
      }
    }
    return html
  }
}
