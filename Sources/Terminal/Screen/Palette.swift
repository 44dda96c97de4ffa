import Imaging

/// Rounds exact colours to the numbers that the screen draws with: below 256 for the terminal's palette, and
/// `directFlag` plus 24 bits for any other.
enum Palette {
  static let standard: Int32 = -1
  static let directFlag: Int32 = 1 << 24

  private static let cubeLevels: [Int] = [0, 95, 135, 175, 215, 255]

  static func number(of color: Color, at depth: ColorDepth) -> Int32 {
    guard let rgb = color.rgb else { return standard }
    switch depth {
    case .none: return standard
    case .ansi16: return nearestOf16(rgb)
    case .indexed256: return nearestOf256(rgb)
    case .direct: return directFlag | Int32(color.packed)
    }
  }

  /// Never one of the first sixteen, which themes change.
  static func nearestOf256(_ color: RGB) -> Int32 {
    let red = Int(color.red)
    let green = Int(color.green)
    let blue = Int(color.blue)
    let step: Int = min(23, max(0, ((3 * red + 6 * green + blue) / 10 - 3) / 10))
    let grey: Int = 8 + step * 10
    // The cube has few dark colours, so dim pictures tend to turn grey.
    var best: (number: Int, distance: Int) = (232 + step, distance(color, grey, grey, grey) * 6 / 5)
    func below(_ value: Int) -> Int { value < 95 ? 0 : min(4, (value - 55) / 40) }
    // The three bits say for each channel whether the level above is tried.
    for corner in 0..<8 {
      let r: Int = below(red) + (corner >> 2)
      let g: Int = below(green) + ((corner >> 1) & 1)
      let b: Int = below(blue) + (corner & 1)
      let distance: Int = distance(color, cubeLevels[r], cubeLevels[g], cubeLevels[b])
      if distance < best.distance { best = (16 + 36 * r + 6 * g + b, distance) }
    }
    return Int32(best.number)
  }

  /// With so few to choose from, keeping the hue matters more than the distance: a muted green is still green.
  static func nearestOf16(_ color: RGB) -> Int32 {
    let low = Int(min(color.red, color.green, color.blue))
    let high = Int(max(color.red, color.green, color.blue))
    guard high - low > 56 else {
      return nearestGreyOf16(lightness: (low + high) / 2)
    }
    func bit(_ channel: UInt8) -> Int32 { Int(channel) * 2 > low + high ? 1 : 0 }
    let bright: Int32 = if high > 225 { 8 } else { 0 }
    return bit(color.red) | bit(color.green) << 1 | bit(color.blue) << 2 | bright
  }

  private static func nearestGreyOf16(lightness: Int) -> Int32 {
    switch lightness {
    case ..<64: 0
    case ..<178: 8
    case ..<242: 7
    default: 15
    }
  }

  /// The eye sees shapes by lightness, so that counts on top of the three channels.
  private static func distance(_ color: RGB, _ red: Int, _ green: Int, _ blue: Int) -> Int {
    let r = Int(color.red) - red
    let g = Int(color.green) - green
    let b = Int(color.blue) - blue
    let light: Int = 3 * r + 6 * g + b
    return 100 * (r * r + g * g + b * b) + light * light
  }
}
