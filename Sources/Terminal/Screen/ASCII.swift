import Platform

extension Cell {
  /// The nearest that a terminal without Unicode can show in this one cell.
  var inASCII: Cell {
    var cell: Cell = self
    cell.isWide = false
    let base: Unicode.Scalar = glyph.base
    if let coverage = Blocks.coverage(of: base) {
      let color: Color? = Blocks.meanColor(of: self).map(Color.init)
      let isShape: Bool = placement == 0 && background == .standard
      cell.glyph = Glyph(isShape ? (coverage >= 0.5 ? "#" : base.value < 0x2589 ? "_" : "|") : " ")
      if !isShape { cell.background = color ?? background }
    } else if glyph != .reserved {
      cell.glyph = glyph == .continuation ? .space : Glyph(base.inASCII)
    }
    return cell
  }
}

extension Unicode.Scalar {
  private static let likenesses: [Unicode.Scalar: Unicode.Scalar] = {
    let groups: [Unicode.Scalar: String] = [
      "-": "─┄┈╌╴╶·–—‐‑−", "|": "│┆┊╎╵╷", "=": "━┅┉╍═╸╺≡", "#": "┃┇┋╏║┏┓┗┛┣┫┳┻╋■", "*": "★✿❀●•◆♥♪♫◉", "o": "☆○◇◦°",
      "v": "✓✔↓▼▾⌄", "^": "↑▲▴", "<": "←◀◂‹«❮⌫↵⏎", ">": "→▶▸►›»❯⇥", ".": "…⋯", "x": "✗✕✖×", "'": "‘’′", "\"": "“”„″",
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
      let plain: String = String(self).folded
      let first: Unicode.Scalar? = (properties.isUppercase ? plain.uppercased() : plain).unicodeScalars.first
      return first.flatMap { $0.isASCII && !$0.steersTerminal ? $0 : nil } ?? "?"
    }
  }
}
