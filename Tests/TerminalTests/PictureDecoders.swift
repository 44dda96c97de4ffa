import Imaging
import Platform
import Testing

@testable import Terminal

/// The numeric values of a list such as `a=1,b=2`.
func numbers(in list: Substring, separator: Character) -> [String: Int] {
  list.split(separator: separator).map { $0.split(separator: "=") }.reduce(into: [:]) {
    $0[String($1[0])] = Int($1.last ?? "")
  }
}

/// Nil stands for a transparent pixel.
func decodeSixel(_ body: String) -> (pixels: [RGB?], width: Int) {
  var rest = body.utf8.drop { $0 != UInt8(ascii: "\"") }.dropFirst()
  func parameters() -> [Int] {
    let text = rest.prefix { (0x30...0x3B).contains($0) }
    rest = rest[text.endIndex...]
    return String(decoding: text, as: UTF8.self).split(separator: ";").compactMap { Int($0) }
  }
  let raster = parameters()
  var pixels = [RGB?](repeating: nil, count: raster[2] * raster[3])
  var palette: [Int: RGB] = [:]
  var (x, top, color, count) = (0, 0, 0, 1)
  while let byte = rest.popFirst() {
    switch Unicode.Scalar(byte) {
    case "$": x = 0
    case "-": (x, top) = (0, top + 6)
    case "!": count = parameters()[0]
    case "#":
      let values = parameters()
      color = values[0]
      let channels = values.dropFirst(2).map { UInt8($0 * 255 / 100) }
      if !channels.isEmpty { palette[color] = RGB(channels[0], channels[1], channels[2]) }
    default:
      for row in 0..<6 where (byte - 63) >> row & 1 == 1 {
        for column in x..<x + count { pixels[(top + row) * raster[2] + column] = palette[color] }
      }
      (x, count) = (x + count, 1)
    }
  }
  return (pixels, raster[2])
}

/// A kitty terminal's pictures and placements.
struct KittyStore {
  var images: [Int: Bitmap] = [:]
  var uploads = 0
  private var placements: [(keys: [String: Int], area: Rect)] = []
  private var upload: (id: Int, data: String)?

  mutating func run(_ command: Substring, x: Int, y: Int) throws {
    let parts = command.split(separator: ";")
    let keys = numbers(in: parts[0], separator: ",")
    let id = keys["i", default: 0]
    #expect(keys["q"] == 2)
    if command.hasPrefix("a=p") {
      #expect(images[id] != nil)
      placements.append((keys, Rect(x: x, y: y, width: keys["c", default: 0], height: keys["r", default: 0])))
    } else if command.hasPrefix("a=d") {
      placements.removeAll { $0.keys["i"] == id && (keys["p"] == nil || $0.keys["p"] == keys["p"]) }
      if command.hasPrefix("a=d,d=I") { images[id] = nil }
    } else {
      #expect(parts[1].utf8.count <= 4096)
      upload = (upload?.id ?? id, (upload?.data ?? "") + parts[1])
      guard keys["m"] == 0, let (id, data) = upload else { return }
      let file = Bytes(try #require(Data(base64Encoded: data)))
      images[id] = try Bitmap.decode(file, filling: Int(file[19]), Int(file[23]))
      (upload, uploads) = (nil, uploads + 1)
    }
  }

  func pixels(x: Int, y: Int, spot: Emulator.Spot) -> [RGB]? {
    if let (keys, area) = placements.last(where: { $0.area.contains(x: x, y: y) }) {
      return tile(
        keys["i", default: 0], keys["x", default: 0] + (x - area.x) * 4, keys["y", default: 0] + (y - area.y) * 8)
    }
    guard spot.text.unicodeScalars.first == "\u{10EEEE}" else { return nil }
    let marks = spot.text.unicodeScalars.compactMap(KittyPlaceholderAdapter.marks.firstIndex)
    return tile(marks[2] << 24 | spot.paletteInk, marks[1] * 4, marks[0] * 8)
  }

  private func tile(_ id: Int, _ left: Int, _ top: Int) -> [RGB]? {
    images[id].map { image in (0..<32).map { image[left + $0 % 4, top + $0 / 4] } }
  }
}
