/// The pixels wanted from the middle of a picture.
struct Crop {
  let width: Int
  let height: Int
  private let aspect: Double

  init(width: Int, height: Int, aspect: Double?) {
    self.width = width
    self.height = height
    if let aspect, aspect.isNormal, aspect > 0 {
      self.aspect = aspect
    } else {
      self.aspect = Double(width) / Double(height)
    }
  }

  func kept(of sourceWidth: Int, _ sourceHeight: Int) -> (width: Double, height: Double) {
    let across = Double(sourceWidth)
    let down = Double(sourceHeight)
    return ((down * aspect).clamped(1, across), (across / aspect).clamped(1, down))
  }

  /// How far a source may shrink while decoding and still hold every wanted pixel, as a share of its size.
  func leastScale(of sourceWidth: Int, _ sourceHeight: Int) -> Double {
    let kept: (width: Double, height: Double) = kept(of: sourceWidth, sourceHeight)
    return min(1, max(Double(width) / kept.width, Double(height) / kept.height))
  }
}
