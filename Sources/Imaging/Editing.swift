import Platform

extension Bitmap {
  package init(width: Int, height: Int, color: RGB) {
    self.init(width: width, height: height, bytes: Bytes(repeating: color.red, count: width * height * 3))
    guard color.green != color.red || color.blue != color.red else { return }
    for start in stride(from: 0, to: bytes.count, by: 3) {
      bytes[start + 1] = color.green
      bytes[start + 2] = color.blue
    }
  }

  /// From four bytes a pixel, of which the last darkens the others, as alpha over black does.
  init(width: Int, height: Int, scaledByFourth source: Bytes) {
    var bytes = Bytes(repeating: 0, count: width * height * 3)
    for pixel in 0..<width * height {
      let share = Int(source[pixel * 4 + 3])
      for channel in 0..<3 { bytes[pixel * 3 + channel] = UInt8(Int(source[pixel * 4 + channel]) * share / 255) }
    }
    self.init(width: width, height: height, bytes: bytes)
  }

  /// Copies an area of `source` to a place in this bitmap. Both must hold all of it.
  package mutating func copy(
    _ source: Bitmap, from origin: (x: Int, y: Int), to target: (x: Int, y: Int), width: Int, height: Int
  ) {
    for row in 0..<height {
      let from: Int = ((origin.y + row) * source.width + origin.x) * 3
      let to: Int = ((target.y + row) * self.width + target.x) * 3
      bytes.replaceSubrange(to..<to + width * 3, with: source.bytes[from..<from + width * 3])
    }
  }

  /// Fades `share` (0 to 1) of the width into `color`, which the left edge reaches.
  package mutating func fadeLeft(into color: RGB, share: Double) {
    let weights: [Int] = Self.fadeWeights(length: width, share: share)
    blend(color, columns: 0..<weights.count, rows: 0..<height) { x, _ in weights[x] }
  }

  /// Fades `share` (0 to 1) of the height into `color`, which the bottom edge reaches.
  package mutating func fadeBottom(into color: RGB, share: Double) {
    let weights: [Int] = Self.fadeWeights(length: height, share: share)
    let last: Int = height - 1
    blend(color, columns: 0..<width, rows: height - weights.count..<height) { _, y in weights[last - y] }
  }

  /// Gives the outermost pixels a faint colour wherever they would be lost against `background`.
  package mutating func edge(against background: RGB) {
    guard width > 2, height > 2 else { return }
    let opposite: RGB = if background.isLight { RGB(hex: 0) } else { RGB(hex: 0xFFFFFF) }
    let faint: RGB = background.mixed(with: opposite, 0.16)
    func mark(_ x: Int, _ y: Int) {
      let pixel: RGB = self[x, y]
      let isLost: Bool =
        if background.isLight {
          pixel.red >= faint.red && pixel.green >= faint.green && pixel.blue >= faint.blue
        } else {
          pixel.red <= faint.red && pixel.green <= faint.green && pixel.blue <= faint.blue
        }
      if isLost { self[x, y] = faint }
    }
    for x in 0..<width {
      mark(x, 0)
      mark(x, height - 1)
    }
    for y in 0..<height {
      mark(0, y)
      mark(width - 1, y)
    }
  }

  /// How much of the picture is left, out of 256, at each distance from the edge.
  private static func fadeWeights(length: Int, share: Double) -> [Int] {
    guard share > 0 else { return [] }
    let count = Int(Double(length) * min(share, 1))
    return (0..<count).map { distance in
      let progress = Double(distance) / Double(count)
      return Int(256 * progress * progress * (3 - 2 * progress))
    }
  }

  private mutating func blend(_ color: RGB, columns: Range<Int>, rows: Range<Int>, weight: (Int, Int) -> Int) {
    let width: Int = width
    bytes.withUnsafeMutableBufferPointer { bytes in
      for y in rows {
        for x in columns {
          let start: Int = (y * width + x) * 3
          let kept: Int = weight(x, y)
          bytes[start] = UInt8((Int(bytes[start]) * kept + Int(color.red) * (256 - kept)) >> 8)
          bytes[start + 1] = UInt8((Int(bytes[start + 1]) * kept + Int(color.green) * (256 - kept)) >> 8)
          bytes[start + 2] = UInt8((Int(bytes[start + 2]) * kept + Int(color.blue) * (256 - kept)) >> 8)
        }
      }
    }
  }
}
