import Imaging
import Platform

/// Writes the sixel format: bands six pixels tall, each painted once for every colour in it.
enum Sixel {
  static let colors: Int = 256

  /// One column of a band in one colour, and the next that has that colour.
  private struct Stroke {
    var x: Int32 = -1
    var next: Int32 = 0
    var bits: UInt8 = 0
  }

  /// Pixels outside `columns` stay transparent.
  static func encode(_ bitmap: Bitmap, columns: [Range<Int>]? = nil) -> Bytes {
    let picture = IndexedBitmap(bitmap, colors: colors)
    var output: Bytes = []
    output.reserveCapacity(picture.indices.count)
    output.add("\u{1B}P0;1;0q\"1;1;\(picture.width);\(picture.height)")
    for (index, color) in picture.palette.enumerated() {
      output.add("#")
      output.add(number: index)
      output.add(";2")
      for channel in [color.red, color.green, color.blue] {
        output.add(";")
        output.add(number: (Int(channel) * 100 + 127) / 255)
      }
    }
    // The first `colors` strokes are only the heads of each colour's list.
    var strokes = [Stroke](repeating: Stroke(), count: colors + picture.width * 6)
    for top in stride(from: 0, to: picture.height, by: 6) {
      if top > 0 { output.add("-") }
      collect(picture, top: top, columns: columns ?? [0..<picture.width], into: &strokes)
      for color in picture.palette.indices where strokes[color].next != 0 { paint(color, strokes, into: &output) }
    }
    output.add("\u{1B}\\")
    return output.withUnsafeBufferPointer { Bytes($0) }
  }

  private static func collect(_ picture: IndexedBitmap, top: Int, columns: [Range<Int>], into strokes: inout [Stroke]) {
    var last: [Int] = Array(0..<colors)
    var count: Int = colors
    for color in 0..<colors { strokes[color].next = 0 }
    let rows: Int = min(6, picture.height - top)
    for span in columns {
      for x in span {
        for row in 0..<rows {
          let color = Int(picture.indices[(top + row) * picture.width + x])
          if strokes[last[color]].x != x {
            strokes[last[color]].next = Int32(count)
            strokes[count] = Stroke(x: Int32(x))
            last[color] = count
            count += 1
          }
          strokes[last[color]].bits |= 1 &<< UInt8(row)
        }
      }
    }
  }

  private static func paint(_ color: Int, _ strokes: [Stroke], into output: inout Bytes) {
    output.append(UInt8(ascii: "#"))
    output.add(number: color)
    var next = Int(strokes[color].next)
    var x: Int32 = 0
    while next != 0 {
      let first: Stroke = strokes[next]
      run(0, count: Int(first.x - x), into: &output)
      x = first.x
      while next != 0, strokes[next].x == x, strokes[next].bits == first.bits {
        next = Int(strokes[next].next)
        x += 1
      }
      run(first.bits, count: Int(x - first.x), into: &output)
    }
    output.append(UInt8(ascii: "$"))
  }

  private static func run(_ bits: UInt8, count: Int, into output: inout Bytes) {
    if count > 3 {
      output.append(UInt8(ascii: "!"))
      output.add(number: count)
      output.append(63 + bits)
    } else {
      for _ in 0..<count { output.append(63 + bits) }
    }
  }
}
