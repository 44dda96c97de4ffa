import Platform

/// Plain data without padding, so that rows copy and compare as bytes.
struct Cell: Sendable {
  var glyph: Glyph
  var foreground: Color
  var background: Color
  var attributes: Style.Attributes
  var isWide: Bool = false
  /// Which of the frame's links and placements this cell belongs to, counted from 1.
  var link: UInt16 = 0
  var placement: UInt32 = 0

  static var blank: Cell { Cell(.space, .plain) }

  init(_ glyph: Glyph, _ style: Style) {
    self.glyph = glyph
    foreground = style.foreground
    background = style.background
    attributes = style.attributes
  }

  var style: Style { Style(foreground, on: background, attributes) }

  var columns: Int { isWide ? 2 : 1 }

  func looksLike(_ other: Cell) -> Bool {
    glyph == other.glyph && foreground.packed == other.foreground.packed
      && background.packed == other.background.packed && attributes.rawValue == other.attributes.rawValue
  }
}

extension [Cell] {
  /// Copying a row is quicker than storing each field of each cell.
  static func blank(_ size: Size) -> [Cell] {
    let row = [Cell](repeating: .blank, count: size.width)
    var cells: [Cell] = []
    cells.reserveCapacity(size.width * size.height)
    for _ in 0..<size.height { cells += row }
    return cells
  }

  /// Compares bytes, so it is quick. Both must hold all of `range`.
  func differs(from other: [Cell], in range: Range<Int>) -> Bool {
    let byteCount: Int = range.count * MemoryLayout<Cell>.stride
    return withUnsafeBufferPointer { ours in
      other.withUnsafeBufferPointer { theirs in
        guard let ours = ours.baseAddress, let theirs = theirs.baseAddress else { return false }
        return !Memory.isEqual(ours + range.lowerBound, theirs + range.lowerBound, byteCount: byteCount)
      }
    }
  }
}
