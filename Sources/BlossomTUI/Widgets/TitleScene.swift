import Platform

/// The landscape on a title card: a sun in a sky, behind two ridges. Lengths are in heights of the picture.
struct TitleScene {
  private enum Land: CaseIterable { case peaks, hills, city, sea }

  /// Where each thing starts in one column of pixels, from the top.
  struct Column {
    fileprivate let sun: ClosedRange<Double>?
    fileprivate let far: Double
    fileprivate let near: Double
    fileprivate let isNight: Bool

    /// A place in the palette, from 0 (dark) to 3 (light).
    func tone(at depth: Double) -> Int {
      if depth >= near { return 0 }
      if depth >= far { return isNight ? 2 : 1 }
      return sun?.contains(depth) == true ? 3 : isNight ? 1 : 2
    }
  }

  private let land: Land
  private let isNight: Bool
  private let phase: Double
  private let sunPlace: Double
  private let sunRadius: Double

  init(genres: [String], using random: inout SeededGenerator) {
    let isUrban: Bool = genres.contains("Crime") || genres.contains("Thriller")
    land = isUrban ? .city : [.peaks, .hills, .sea].randomElement(using: &random) ?? .hills
    isNight = Bool.random(using: &random)
    phase = Double.random(in: 0...6, using: &random)
    sunPlace = Double.random(in: 0.3...0.7, using: &random)
    sunRadius = Double.random(in: 0.2...0.27, using: &random)
  }

  func column(at x: Double, width: Double) -> Column {
    let (offset, middle): (Double, Double) = (x - sunPlace * width, land == .sea ? 0.52 : 0.36)
    let reach: Double? = abs(offset) < sunRadius ? (sunRadius * sunRadius - offset * offset).squareRoot() : nil
    return Column(
      sun: reach.map { middle - $0...middle + $0 }, far: 0.66 - 0.17 * ridge(x + phase),
      near: 0.9 - 0.1 * ridge(1.3 * x + 2 * phase + 0.4), isNight: isNight)
  }

  /// A height from -1 to 1.
  private func ridge(_ x: Double) -> Double {
    switch land {
    case .peaks: 4 * abs((1.4 * x).truncatingRemainder(dividingBy: 1) - 0.5) - 1
    case .hills: 0.6 * sin(4.5 * x)
    case .city: 1.2 * sin(37 * (6 * x).rounded(.down) * (6 * x).rounded(.down))
    case .sea: 0
    }
  }
}
