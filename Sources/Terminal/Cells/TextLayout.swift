import Platform

extension StringProtocol {
  /// The cells that `Frame.write` advances by.
  package var columns: Int { description.columnCount }

  /// At most `columns` wide, ending in "…" if anything was cut.
  package func truncated(to columns: Int) -> String {
    let text: String = description
    // No character is wider than its UTF-8 is long.
    if text.utf8.count <= columns || text.columnCount <= columns { return text }
    return text.ellipsized(to: columns)
  }

  /// Lines at most `columns` wide, broken at spaces where there are any. Text past `maxLines` becomes "…".
  package func wrapped(to columns: Int, maxLines: Int = .max) -> [String] {
    description.lines(columns: columns, limit: maxLines)
  }
}

extension String {
  var columnCount: Int {
    var text: String = self
    if text.withUTF8({ $0.allSatisfy { $0 >= 0x20 && $0 < 0x7F } }) { return utf8.count }
    var reader = GlyphReader()
    var count: Int = 0
    for scalar in unicodeScalars {
      if case .base(_, let columns) = reader.read(scalar) { count += columns }
    }
    return count
  }

  fileprivate func ellipsized(to columns: Int) -> String {
    guard columns > 0 else { return "" }
    return piece(from: startIndex, to: fit(from: startIndex, columns: columns - 1).end) + "…"
  }

  fileprivate func lines(columns: Int, limit: Int) -> [String] {
    guard columns > 0, limit > 0 else { return [] }
    var lines: [String] = []
    var start: Index = startIndex
    while start < endIndex {
      let end: Index = lineEnd(from: start, columns: columns)
      var next: Index = unicodeScalars[end...].firstIndex { $0 != " " } ?? endIndex
      if next < endIndex, unicodeScalars[next] == "\n" { next = unicodeScalars.index(after: next) }
      if lines.count == limit - 1, unicodeScalars[next...].contains(where: { !$0.properties.isWhitespace }) {
        let cut: Index = lineEnd(from: start, columns: columns - 1)
        return lines + [piece(from: start, to: cut).ellipsized(to: columns)]
      }
      lines.append(piece(from: start, to: end).truncated(to: columns))
      if lines.count == limit { break }
      start = next
    }
    return lines
  }

  /// Where a line should end. It takes at least one character, even one too wide for it.
  private func lineEnd(from start: Index, columns: Int) -> Index {
    let fitted: (end: Index, lastBreak: Index?) = fit(from: start, columns: columns, stopsAtNewline: true)
    if fitted.end == endIndex || unicodeScalars[fitted.end] == "\n" { return fitted.end }
    if let lastBreak = fitted.lastBreak { return lastBreak }
    if fitted.end > start { return fitted.end }
    return unicodeScalars.index(after: start)
  }

  /// How far `columns` reach, and the last place up to there where a line may break.
  private func fit(from start: Index, columns: Int, stopsAtNewline: Bool = false) -> (end: Index, lastBreak: Index?) {
    var reader = GlyphReader()
    var used: Int = 0
    var followsWide: Bool = false
    var lastBreak: Index?
    var index: Index = start
    while index < endIndex {
      let scalar: Unicode.Scalar = unicodeScalars[index]
      if stopsAtNewline && scalar == "\n" { break }
      if case .base(_, let width) = reader.read(scalar) {
        if used > 0, scalar == " " || ((width == 2 || followsWide) && !scalar.closesPhrase) { lastBreak = index }
        used += width
        followsWide = width == 2
        if used > columns { break }
      }
      index = unicodeScalars.index(after: index)
    }
    return (index, lastBreak)
  }

  /// Without trailing spaces.
  private func piece(from start: Index, to end: Index) -> String {
    var scalars: Substring.UnicodeScalarView = unicodeScalars[start..<end]
    while scalars.last == " " || scalars.last == "\r" { scalars = scalars.dropLast() }
    return String(scalars)
  }
}

extension Unicode.Scalar {
  /// Punctuation that must not start a line.
  fileprivate var closesPhrase: Bool { "、。，．！？：；）」』】ー,.!?:;)".unicodeScalars.contains(self) }
}
