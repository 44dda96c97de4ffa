import Platform

/// A picture reduced to a palette of its own.
package struct IndexedBitmap: Sendable {
  package let width: Int
  package let height: Int
  package let palette: [RGB]
  /// One palette index a pixel, row by row.
  package var indices: Bytes

  /// Splits the colours at their mean, always where they vary most, until there are `colors` (at most 256) groups.
  package init(_ bitmap: Bitmap, colors: Int) {
    width = bitmap.width
    height = bitmap.height
    let histogram: (shades: [Shade], shadeOfPixel: [Int32]) = Self.histogram(bitmap)
    var shades: [Shade] = histogram.shades
    var groups: [Group] = [Group(shades, 0..<shades.count)]
    while groups.count < min(colors, 256) {
      var widest: Int = 0
      for index in groups.indices where groups[index].spread > groups[widest].spread { widest = index }
      let group: Group = groups[widest]
      guard group.spread > 0 else { break }
      let middle: Int = shades[group.members].partition { $0.color[group.axis] > group.mean[group.axis] }
      guard middle > group.members.lowerBound, middle < group.members.upperBound else {
        groups[widest].spread = 0
        continue
      }
      groups[widest] = Group(shades, group.members.lowerBound..<middle)
      groups.append(Group(shades, middle..<group.members.upperBound))
    }
    var groupOfShade = Bytes(repeating: 0, count: shades.count)
    for (index, group) in groups.enumerated() {
      for member in group.members { groupOfShade[Int(shades[member].number)] = UInt8(index) }
    }
    palette = groups.map { RGB(UInt8($0.mean.x.rounded()), UInt8($0.mean.y.rounded()), UInt8($0.mean.z.rounded())) }
    indices = histogram.shadeOfPixel.map { groupOfShade[Int($0)] }
  }

  /// Merges colours that agree in their top six bits.
  private static func histogram(_ bitmap: Bitmap) -> (shades: [Shade], shadeOfPixel: [Int32]) {
    var numbers = [Int32](repeating: -1, count: 1 << 18)
    var sums: [(red: Int, green: Int, blue: Int, count: Int)] = []
    var shadeOfPixel = [Int32](repeating: 0, count: bitmap.width * bitmap.height)
    let bytes: Bytes = bitmap.bytes
    for pixel in shadeOfPixel.indices {
      let red = Int(bytes[pixel * 3])
      let green = Int(bytes[pixel * 3 + 1])
      let blue = Int(bytes[pixel * 3 + 2])
      let key: Int = (red >> 2) << 12 | (green >> 2) << 6 | blue >> 2
      if numbers[key] < 0 {
        numbers[key] = Int32(sums.count)
        sums.append((0, 0, 0, 0))
      }
      let number = Int(numbers[key])
      let sum: (red: Int, green: Int, blue: Int, count: Int) = sums[number]
      sums[number] = (sum.red &+ red, sum.green &+ green, sum.blue &+ blue, sum.count &+ 1)
      shadeOfPixel[pixel] = Int32(number)
    }
    let shades: [Shade] = sums.enumerated().map { number, sum in
      let count = Float(sum.count)
      let color = SIMD3<Float>(Float(sum.red) / count, Float(sum.green) / count, Float(sum.blue) / count)
      return Shade(color: color, count: count, number: Int32(number))
    }
    return (shades, shadeOfPixel)
  }
}

private struct Shade {
  let color: SIMD3<Float>
  let count: Float
  let number: Int32
}

private struct Group {
  let members: Range<Int>
  let mean: SIMD3<Float>
  /// The channel that varies most, and the squared error along it.
  let axis: Int
  var spread: Double

  init(_ shades: [Shade], _ members: Range<Int>) {
    var sum: SIMD3<Double> = .zero
    var squares: SIMD3<Double> = .zero
    var count: Double = 0
    for member in members {
      let shade: Shade = shades[member]
      let color = SIMD3<Double>(Double(shade.color.x), Double(shade.color.y), Double(shade.color.z))
      sum += color * Double(shade.count)
      squares += color * color * Double(shade.count)
      count += Double(shade.count)
    }
    let centre: SIMD3<Double> = sum / max(count, 1)
    let errors: SIMD3<Double> = (squares - sum * centre) * SIMD3(3, 4, 2)
    self.members = members
    mean = SIMD3(Float(centre.x), Float(centre.y), Float(centre.z))
    if errors.y >= max(errors.x, errors.z) {
      axis = 1
    } else if errors.x >= errors.z {
      axis = 0
    } else {
      axis = 2
    }
    spread = members.count > 1 ? errors[axis] : 0
  }
}
