import Platform

/// A character and up to two combining marks, packed into one word.
struct Glyph: Equatable, Sendable {
  private var packed: UInt64

  static var space: Glyph { Glyph(" ") }
  /// The right half of a wide character.
  static var continuation: Glyph { Glyph("\0") }
  /// A cell that a picture protocol has drawn. Text never holds it, since private-use characters are replaced.
  static var reserved: Glyph { Glyph("\u{E000}") }

  init(_ base: Unicode.Scalar) { packed = UInt64(base.value) }

  var base: Unicode.Scalar { Unicode.Scalar(value(at: 0)) ?? " " }

  var text: String {
    String(String.UnicodeScalarView((0..<3).map(value).filter { $0 != 0 }.compactMap(Unicode.Scalar.init)))
  }

  /// The base at 0 and the marks at 1 and 2, or zero where there is none.
  func value(at index: Int) -> UInt32 { UInt32(truncatingIfNeeded: packed &>> UInt64(21 * index)) & 0x1F_FFFF }

  mutating func add(mark: Unicode.Scalar) {
    if value(at: 1) == 0 {
      packed |= UInt64(mark.value) << 21
    } else if value(at: 2) == 0 {
      packed |= UInt64(mark.value) << 42
    }
  }
}

/// Turns scalars into what every terminal measures alike.
///
/// Terminals disagree on joined emoji, skin tones, variation selectors and flags. So a joined emoji becomes its first
/// member, a flag becomes its two letters, and the modifiers go.
struct GlyphReader {
  enum Step {
    case base(Unicode.Scalar, columns: Int)
    case mark
    case nothing
  }

  private var followsJoiner: Bool = false

  @inline(__always) mutating func read(_ scalar: Unicode.Scalar) -> Step {
    guard (0x20..<0x7F).contains(scalar.value) else { return read(beyondASCII: scalar) }
    followsJoiner = false
    return .base(scalar, columns: 1)
  }

  private mutating func read(beyondASCII scalar: Unicode.Scalar) -> Step {
    let isJoined: Bool = followsJoiner
    followsJoiner = scalar.value == 0x200D
    switch scalar.value {
    case 0xAE..<0x250, 0x2010...0x2027, 0x2190...0x21FF, 0x2500..<0x25FD, 0x2605, 0x2713, 0x273F:
      return .base(scalar, columns: 1)
    case 0xFE00...0xFE0F, 0xE0100...0xE01EF, 0x1F3FB...0x1F3FF, 0x20E3: return .nothing
    case 0x1F1E6...0x1F1FF: return .base(Unicode.Scalar(UInt8(scalar.value - 0x1F1E6 + 0x41)), columns: 1)
    case 0x1160...0x11FF: return .mark
    default: break
    }
    if scalar.steersTerminal || (isJoined && scalar.properties.isEmoji) { return .nothing }
    switch scalar.properties.generalCategory {
    case .format: return .nothing
    case .nonspacingMark, .enclosingMark: return .mark
    case .privateUse, .unassigned: return .base("\u{FFFD}", columns: 1)
    default: return .base(scalar, columns: max(1, scalar.columns))
    }
  }
}
