import Imaging
import Platform
import Testing

@testable import Terminal

/// Just enough of a terminal to turn what the screen writes back into text and pixels.
struct Emulator {
  struct Spot {
    var text = " "
    var ink: RGB?
    var paper: RGB?
    var paletteInk = 0
    var link = ""
    /// Sixel or iTerm2 pixels, which writing text removes.
    var pixels: [RGB]?
  }

  static let cell = Size(4, 8)
  let size: Size
  var spots: [Spot]
  var pen = Spot()
  var (x, y) = (0, 0)
  var saved = (x: 0, y: 0, pen: Spot())
  var clears = 0
  var showsCursor = false
  var kitty = KittyStore()
  /// The areas of the sixel pictures that no text has touched, as tmux counts them.
  var sixels: [Rect] = []

  init(size: Size) { (self.size, spots) = (size, Array(repeating: Spot(), count: size.width * size.height)) }

  var lines: [String] {
    (0..<size.height).map { y in
      var row = (0..<size.width).map { graphic(x: $0, y: y) == nil ? spots[y * size.width + $0].text : "▒" }
      while row.last == " " { row.removeLast() }
      return row.joined()
    }
  }

  /// The pixels that a picture protocol shows in a cell.
  func graphic(x: Int, y: Int) -> [RGB]? {
    let spot = spots[y * size.width + x]
    return kitty.pixels(x: x, y: y, spot: spot) ?? spot.pixels
  }

  /// The pixels of a cell, whether a picture or a block glyph.
  func pixels(x: Int, y: Int) -> [RGB] {
    let spot = spots[y * size.width + x]
    return graphic(x: x, y: y)
      ?? (0..<32).map { (Self.inks(spot.text, x: $0 % 4, y: $0 / 4) ? spot.ink : spot.paper) ?? RGB(hex: 0) }
  }

  mutating func read(_ bytes: Bytes) throws {
    var rest = String(decoding: bytes, as: UTF8.self).unicodeScalars[...]
    while let scalar = rest.popFirst() {
      switch scalar {
      case "\r": x = 0
      case "\u{8}": x -= 1
      case "\u{1B}": try escape(&rest)
      default: put(scalar)
      }
    }
  }

  private mutating func put(_ scalar: Unicode.Scalar) {
    if scalar.columns == 0 { return spots[y * size.width + x - 1].text.unicodeScalars.append(scalar) }
    for text in [String(scalar), ""].prefix(scalar.columns) {
      pen.text = text
      spots[y * size.width + x] = pen
      sixels.removeAll { [x, y] in $0.contains(x: x, y: y) }
      x += 1
    }
  }

  private mutating func escape(_ rest: inout Substring.UnicodeScalarView) throws {
    switch rest.popFirst() {
    case "7": saved = (x, y, pen)
    case "8": (x, y, pen) = saved
    case "[":
      let body = rest.prefix { $0.value < 0x40 }
      rest = rest[body.endIndex...]
      let final = rest.removeFirst()
      if String(body) == "?25" { showsCursor = final == "h" }
      if String(body) == "?7" { x = min(x, size.width - 1) }
      if body.first != "?" { control(final, String(body).split(separator: ";").compactMap { Int($0) }) }
    case let kind:
      var body = String.UnicodeScalarView()
      while let scalar = rest.popFirst(), scalar != "\u{7}" {
        if scalar == "\u{1B}", rest.popFirst() == "\\" { break }
        body.append(scalar)
      }
      try command(kind, String(body))
    }
  }

  private mutating func command(_ kind: Unicode.Scalar?, _ body: String) throws {
    if body.hasPrefix("tmux;") {
      try read(Bytes(body.utf8.dropFirst(5)))
    } else if kind == "_" {
      try kitty.run(body.dropFirst(), x: x, y: y)
    } else if kind == "P" {
      let picture = decodeSixel(body)
      paint(picture.pixels, width: picture.width)
      let padded = (picture.pixels.count / picture.width + 5) / 6 * 6
      sixels.append(Rect(x: x, y: y, width: picture.width / 4, height: (padded + 7) / 8))
    } else if body.hasPrefix("8;;") {
      pen.link = String(body.dropFirst(3))
    } else {
      let parts = body.split(separator: ":")
      let keys = numbers(in: parts[0].dropFirst("1337;File=".count), separator: ";")
      let file = Bytes(try #require(Data(base64Encoded: String(parts[1]))))
      #expect(file.count == keys["size"])
      let bitmap = try Bitmap.decode(file, filling: keys["width", default: 0] * 4, keys["height", default: 0] * 8)
      paint(
        (0..<bitmap.width * bitmap.height).map { bitmap[$0 % bitmap.width, $0 / bitmap.width] }, width: bitmap.width)
    }
  }

  private mutating func paint(_ pixels: [RGB?], width: Int) {
    let rows = (pixels.count / width + 7) / 8
    #expect(!showsCursor)
    #expect(y + rows < size.height, "A picture on the last row scrolls the screen")
    for row in 0..<rows {
      for column in 0..<width / 4 {
        let tile = (0..<32).compactMap { pixels[safe: (row * 8 + $0 / 4) * width + column * 4 + $0 % 4] ?? nil }
        if !tile.isEmpty { spots[(y + row) * size.width + x + column].pixels = tile }
      }
    }
  }

  private mutating func control(_ final: Unicode.Scalar, _ numbers: [Int]) {
    let count = numbers.first ?? 1
    let here = y * size.width + x
    switch final {
    case "H": (x, y) = ((numbers[safe: 1] ?? 1) - 1, count - 1)
    case "A": y -= count
    case "B": y += count
    case "C": x += count
    case "D": x -= count
    case "G": x = count - 1
    case "d": y = count - 1
    case "K": for index in here..<(y + 1) * size.width { spots[index] = Spot() }
    case "X": for index in here..<here + count { spots[index] = Spot() }
    case "P":
      spots.insert(contentsOf: repeatElement(Spot(paper: pen.paper), count: count), at: (y + 1) * size.width)
      spots.removeSubrange(here..<here + count)
    case "@":
      spots.removeSubrange((y + 1) * size.width - count..<(y + 1) * size.width)
      spots.insert(contentsOf: repeatElement(Spot(paper: pen.paper), count: count), at: here)
    case "J": (spots, sixels, clears) = (spots.map { _ in Spot() }, [], clears + 1)
    case "m": style(numbers.isEmpty ? [0] : numbers[...])
    default: Issue.record("Unexpected sequence \(final)")
    }
  }

  private mutating func style(_ codes: ArraySlice<Int>) {
    var codes = codes
    while let code = codes.popFirst() {
      if code == 0 || code == 39 { pen.ink = nil }
      if code == 0 || code == 49 { pen.paper = nil }
      guard code == 38 || code == 48 else { continue }
      if codes.removeFirst() == 5 {
        let number = codes.removeFirst()
        if code == 38 { pen.paletteInk = number }
      } else {
        let color = RGB(UInt8(codes.removeFirst()), UInt8(codes.removeFirst()), UInt8(codes.removeFirst()))
        if code == 38 { pen.ink = color } else { pen.paper = color }
      }
    }
  }

  private static func inks(_ text: String, x: Int, y: Int) -> Bool {
    if let eighths = Array("▁▂▃▄▅▆▇").firstIndex(of: Character(text)) { return y >= 7 - eighths }
    if let quarters = Array("▎▌▊").firstIndex(of: Character(text)) { return x <= quarters }
    return ["▘▚", "▝", "▖", "▗▚"][y / 4 * 2 + x / 2].contains(Character(text))
  }
}
