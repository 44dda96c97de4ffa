import Imaging
import Platform

/// The landscape on a title card: a sun behind two ridges. A title's name decides how it looks.
struct TitleScene: Hashable, Sendable {
  private enum Land { case peaks, hills, city, sea }

  /// Dark to light. All are among the 256 standard colours, so they hold up without 24-bit colour.
  private static let palettes: [[RGB]] = [
    [0x5F005F, 0xAF005F, 0xFF875F, 0xFFD787], [0x00005F, 0x005F87, 0x5FAFD7, 0xD7FFFF],
    [0x005F5F, 0x00875F, 0xAFD787, 0xFFFFD7], [0x5F0000, 0xAF5F00, 0xFFAF5F, 0xFFFFAF],
    [0x00005F, 0x5F5FAF, 0xD787D7, 0xFFD7FF], [0x262626, 0x5F5F87, 0xD78787, 0xFFD7AF],
    [0x005F5F, 0x008787, 0xD7AF87, 0xFFFFD7], [0x262626, 0x005F87, 0x5F87D7, 0xFFFFAF],
    [0x5F0000, 0xAF005F, 0xFF8787, 0xFFD7D7], [0x262626, 0x875F5F, 0xD7875F, 0xFFD787],
  ].map { (palette: [UInt32]) -> [RGB] in palette.map(RGB.init(hex:)) }

  private let colours: Int
  private let land: Land
  private let phase: Double
  private let sunPlace: Double
  private let sunRadius: Double

  init(name: String, genres: [String]) {
    var random = SeededGenerator(seed: name.stableHash)
    colours = Int.random(in: Self.palettes.indices, using: &random)
    let isUrban: Bool = genres.contains("Crime") || genres.contains("Thriller")
    land = isUrban ? .city : [.peaks, .hills, .sea].randomElement(using: &random) ?? .hills
    phase = Double.random(in: 0...6, using: &random)
    sunPlace = Double.random(in: 0.35...0.65, using: &random)
    sunRadius = Double.random(in: 0.21...0.28, using: &random)
  }

  var palette: [RGB] { Self.palettes[colours] }

  /// `aspect` is the picture's true width over its height. Gradients would band in 256 colours, so they are optional.
  func bitmap(width: Int, height: Int, aspect: Double, hasGradients: Bool) -> Bitmap {
    let palette: [RGB] = palette
    let top: RGB = palette[1].mixed(with: palette[0], 0.5)
    var far: RGB = palette[1]
    var sky = [RGB](repeating: palette[2], count: height)
    if hasGradients {
      far = far.mixed(with: palette[0], 0.3)
      sky = (0..<height).map { top.mixed(with: palette[2], Double($0) / (0.68 * Double(height))) }
    }
    let sunHeight: Double = land == .sea ? 0.56 : 0.38
    var bitmap = Bitmap(width: width, height: height, color: palette[0])
    // Lengths are in heights of the picture, and each edge is smoothed over one pixel.
    let scale = Double(height)
    for x in 0..<width {
      let across: Double = (Double(x) + 0.5) / Double(width) * aspect
      let farTop: Double = 0.68 - 0.14 * ridge(across + phase)
      let nearTop: Double = land == .sea ? 1 : 0.88 - 0.08 * ridge(1.3 * across + 2 * phase + 0.4)
      for y in 0..<height {
        let down: Double = (Double(y) + 0.5) / scale
        let offset: Double = across - sunPlace * aspect
        let rise: Double = down - sunHeight
        let sun: Double = (sunRadius - (offset * offset + rise * rise).squareRoot()) * scale + 0.5
        var ground: RGB = far
        if land == .sea { ground = water(depth: down - farTop, offset: offset, far, hasGradients: hasGradients) }
        bitmap[x, y] = sky[y].mixed(with: palette[3], sun).mixed(with: ground, (down - farTop) * scale + 0.5)
          .mixed(with: palette[0], (down - nearTop) * scale + 0.5)
      }
    }
    return bitmap
  }

  /// The sea darkens towards the foot, and carries the sun's reflection in stripes.
  private func water(depth: Double, offset: Double, _ surface: RGB, hasGradients: Bool) -> RGB {
    let isLit: Bool = abs(offset) < sunRadius * (1 - 3.2 * depth) && depth.truncatingRemainder(dividingBy: 0.1) > 0.055
    if isLit { return palette[2] }
    guard hasGradients else { return surface }
    return surface.mixed(with: palette[0], 3.2 * depth)
  }

  /// A height from about -1 to 1.
  private func ridge(_ x: Double) -> Double {
    switch land {
    case .peaks: 4 * abs((1.3 * x).truncatingRemainder(dividingBy: 1) - 0.5) - 1 + 0.2 * Math.sin(17 * x)
    case .hills: 0.55 * Math.sin(4.5 * x)
    case .city: 1.1 * Math.sin(37 * (7 * x).rounded(.down) * (7 * x).rounded(.down))
    case .sea: 0
    }
  }
}
