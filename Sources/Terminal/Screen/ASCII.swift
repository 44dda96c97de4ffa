import Platform

extension Cell {
  /// The nearest that a terminal without Unicode can show in this one cell.
  var inASCII: Cell {
    var cell: Cell = self
    cell.isWide = false
    let base: Unicode.Scalar = glyph.base
    if let coverage = Blocks.coverage(of: base) {
      let isShape: Bool = placement == 0 && background == .standard
      if isShape {
        cell.glyph = Self.asciiShape(of: base, coverage: coverage)
      } else {
        cell.glyph = .space
        cell.background = Blocks.meanColor(of: self).map(Color.init) ?? background
      }
    } else if glyph == .continuation {
      cell.glyph = .space
    } else if glyph != .reserved {
      cell.glyph = Glyph(base.inASCII)
    }
    return cell
  }

  private static func asciiShape(of block: Unicode.Scalar, coverage: Double) -> Glyph {
    if coverage >= 0.5 { return Glyph("#") }
    let isLowBar: Bool = block.value < 0x2589
    return Glyph(isLowBar ? "_" : "|")
  }
}

extension Unicode.Scalar {
  private static let likenesses: [Unicode.Scalar: Unicode.Scalar] = {
    let groups: [Unicode.Scalar: String] = [
      "-": "─┄┈╌╴╶·–—‐‑−", "|": "│┆┊╎╵╷", "=": "━┅┉╍═╸╺≡", "#": "┃┇┋╏║┏┓┗┛┣┫┳┻╋■", "*": "★✿❀●•◆♥♪♫◉", "o": "☆○◇◦°",
      "v": "✓✔↓▼▾⌄", "^": "↑▲▴", "<": "←◀◂‹«❮⌫↵⏎", ">": "→▶▷▸►›»❯⇥", ".": "…⋯", "x": "✗✕✖×", "'": "‘’′", "\"": "“”„″",
      "!": "⚠¡", "/": "⌕╱", "c": "©", " ": "\u{A0}\u{2009}\u{202F}\u{2800}\u{3000}",
    ]
    return groups.reduce(into: [:]) { table, group in
      for scalar in group.value.unicodeScalars { table[scalar] = group.key }
    }
  }()

  fileprivate var inASCII: Unicode.Scalar {
    if isASCII { return self }
    if let likeness = Self.likenesses[self] { return likeness }
    switch value {
    case 0x2500...0x257F: return "+"
    case 0x2801...0x28FF: return ["|", "/", "-", "\\"][Int(value % 7 % 4)]
    default:
      var plain = String(self).folded
      if properties.isUppercase { plain = plain.uppercased() }
      guard let first = plain.unicodeScalars.first, first.isASCII, !first.steersTerminal else { return "?" }
      return first
    }
  }
}
