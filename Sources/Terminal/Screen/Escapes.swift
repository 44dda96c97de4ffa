import Platform

/// The escape sequences that are written beside ncurses, which knows no pictures or links.
extension Bytes {
  mutating func add(_ text: String) { append(contentsOf: text.utf8) }

  mutating func add(number: Int) {
    if number > 9 { add(number: number / 10) }
    append(UInt8(truncatingIfNeeded: 48 + number % 10))
  }

  mutating func moveCursor(x: Int, y: Int) {
    add("\u{1B}[")
    add(number: y + 1)
    append(UInt8(ascii: ";"))
    add(number: x + 1)
    append(UInt8(ascii: "H"))
  }

  mutating func moveCursor(right count: Int) {
    guard count > 0 else { return }
    add("\u{1B}[")
    add(number: count)
    append(UInt8(ascii: "C"))
  }

  mutating func setStyle(of cell: Cell, at depth: ColorDepth) {
    setStyle(
      foreground: Palette.number(of: cell.foreground, at: depth),
      background: Palette.number(of: cell.background, at: depth),
      attributes: cell.attributes)
  }

  /// Colours are numbers from `Palette`.
  mutating func setStyle(foreground: Int32, background: Int32, attributes: Style.Attributes) {
    add("\u{1B}[0")
    let codes: [(Style.Attributes, Int)] = [(.bold, 1), (.dim, 2), (.italic, 3), (.underline, 4), (.reverse, 7)]
    for (attribute, code) in codes where attributes.contains(attribute) { add(";\(code)") }
    for (color, base) in [(foreground, Int32(30)), (background, 40)] {
      switch color {
      case ..<0: break
      case ..<8: add(";\(base + color)")
      case ..<16: add(";\(base + 52 + color)")
      case ..<256: add(";\(base + 8);5;\(color)")
      default: add(";\(base + 8);2;\(color >> 16 & 255);\(color >> 8 & 255);\(color & 255)")
      }
    }
    add("m")
  }

  mutating func paint(_ area: Rect, color: Int32) {
    setStyle(foreground: Palette.standard, background: color, attributes: [])
    for y in area.y..<area.maxY {
      moveCursor(x: area.x, y: y)
      append(contentsOf: repeatElement(0x20, count: area.width))
    }
  }

  /// Adds `sequences` so that the cursor and colours end up where ncurses believes them to be.
  mutating func addAside(_ sequences: Bytes) {
    guard !sequences.isEmpty else { return }
    add("\u{1B}7")
    append(contentsOf: sequences)
    add("\u{1B}[m\u{1B}8")
  }

  var base64: Bytes { Bytes(Data(self).base64EncodedData()) }
}
