import Imaging

/// Pictures as coloured block characters: each cell takes the glyph and the two colours that leave the least error.
enum Blocks {
  /// The pixels that are read for one cell.
  static let samples: Size = .init(4, 8)

  /// A glyph must remove this much squared error to be worth its bytes.
  private static let leastGain: Float = 150
  /// Averaging flattens a cell, so its two colours are moved apart by this much.
  private static let contrast: Float = 1.1

  static func cells(of bitmap: Bitmap, size: Size, fine: Bool) -> [Cell] {
    let source: Bitmap = bitmap.scaled(width: size.width * samples.width, height: size.height * samples.height)
    let stride: Int = source.width * 3
    // table[y * 5 + x] is the sum of the cell's pixels above y and left of x.
    var table = [Sum](repeating: Sum(), count: 45)
    var cells: [Cell] = []
    cells.reserveCapacity(size.width * size.height)
    source.bytes.withUnsafeBufferPointer { bytes in
      table.withUnsafeMutableBufferPointer { table in
        for index in 0..<size.width * size.height {
          let corner: Int = index / size.width * 8 * stride + index % size.width * 12
          for y in 0..<8 {
            var row = Sum()
            for x in 0..<4 {
              let start: Int = corner + y * stride + x * 3
              row = row + Sum(bytes[start], bytes[start + 1], bytes[start + 2])
              table[y * 5 + x + 6] = table[y * 5 + x + 1] + row
            }
          }
          cells.append(bestCell(table, fine: fine))
        }
      }
    }
    return cells
  }

  /// The share of a cell that a block glyph inks. Nil for any other character.
  static func coverage(of glyph: Unicode.Scalar) -> Double? {
    switch glyph.value {
    case 0x2581...0x2588: Double(glyph.value - 0x2580) / 8
    case 0x2589...0x258F: Double(0x2590 - glyph.value) / 8
    case 0x2591...0x2593: Double(glyph.value - 0x2590) / 4
    case 0x2594, 0x2595: 0.125
    case 0x2596...0x2598, 0x259D: 0.25
    case 0x2599, 0x259B, 0x259C, 0x259F: 0.75
    case 0x2580, 0x2590, 0x259A, 0x259E: 0.5
    default: nil
    }
  }

  /// The one colour that a cell blurs to.
  static func meanColor(of cell: Cell) -> RGB? {
    guard let ink = cell.foreground.rgb, let share = coverage(of: cell.glyph.base) else { return cell.background.rgb }
    if let background = cell.background.rgb { return background.mixed(with: ink, share) }
    return share >= 0.5 ? ink : nil
  }

  static func meanColor(of cells: [Cell]) -> RGB {
    var red: Int = 0
    var green: Int = 0
    var blue: Int = 0
    for cell in cells {
      let color: UInt32 = cell.background.packed
      red += Int(color >> 16 & 255)
      green += Int(color >> 8 & 255)
      blue += Int(color & 255)
    }
    let count: Int = max(1, cells.count)
    return RGB(UInt8(red / count), UInt8(green / count), UInt8(blue / count))
  }

  private static func bestCell(_ table: UnsafeMutableBufferPointer<Sum>, fine: Bool) -> Cell {
    let whole: Sum = table[44]
    var best: (glyph: UInt32, ink: Sum, score: Float) = (0x20, whole, whole.score + leastGain)
    func consider(_ glyph: UInt32, _ ink: Sum) {
      let score: Float = ink.score + (whole - ink).score
      if score > best.score { best = (glyph, ink, score) }
    }
    let top: Sum = table[24]
    let left: Sum = table[42]
    let topLeft: Sum = table[22]
    consider(0x2584, whole - top)
    consider(0x258C, left)
    if fine {
      for eighths in 1..<8 where eighths != 4 {
        consider(0x2580 + UInt32(eighths), whole - table[(8 - eighths) * 5 + 4])
      }
      let bottomRight: Sum = whole - top - (left - topLeft)
      consider(0x258E, table[41])
      consider(0x258A, table[43])
      consider(0x2598, topLeft)
      consider(0x259D, top - topLeft)
      consider(0x2596, left - topLeft)
      consider(0x2597, bottomRight)
      consider(0x259A, topLeft + bottomRight)
    }
    guard best.glyph != 0x20, let glyph = Unicode.Scalar(best.glyph) else {
      return Cell(.space, Style(on: color(whole.mean)))
    }
    let ink: SIMD3<Float> = whole.mean + (best.ink.mean - whole.mean) * contrast
    let paper: SIMD3<Float> = whole.mean + ((whole - best.ink).mean - whole.mean) * contrast
    return Cell(Glyph(glyph), Style(color(ink), on: color(paper)))
  }

  private static func color(_ channels: SIMD3<Float>) -> Color {
    func byte(_ value: Float) -> UInt8 { UInt8(clamping: Int(value + 0.5)) }
    return Color(RGB(byte(channels.x), byte(channels.y), byte(channels.z)))
  }
}

/// The red, green, blue and count of some pixels, sixteen bits each, so that one addition adds all four.
private struct Sum {
  private var lanes: UInt64 = 0

  init() {}

  init(_ red: UInt8, _ green: UInt8, _ blue: UInt8) {
    lanes = 1 << 48 | UInt64(red) << 32 | UInt64(green) << 16 | UInt64(blue)
  }

  private init(lanes: UInt64) { self.lanes = lanes }

  static func + (left: Sum, right: Sum) -> Sum { Sum(lanes: left.lanes &+ right.lanes) }
  static func - (left: Sum, right: Sum) -> Sum { Sum(lanes: left.lanes &- right.lanes) }

  private var red: Int { Int(lanes >> 32 & 0xFFFF) }
  private var green: Int { Int(lanes >> 16 & 0xFFFF) }
  private var blue: Int { Int(lanes & 0xFFFF) }
  private var count: Int { Int(lanes >> 48) }

  /// How much squared error goes when these pixels are painted with their mean, weighted for the eye.
  var score: Float { Float(3 &* red &* red &+ 4 &* green &* green &+ 2 &* blue &* blue) / Float(count) }

  var mean: SIMD3<Float> { SIMD3(Float(red), Float(green), Float(blue)) / Float(count) }
}
