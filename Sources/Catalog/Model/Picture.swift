/// A picture that a service offers in one or more sizes.
public struct Picture: Codable, Hashable, Sendable {
  package static let posterAspect: Double = 2.0 / 3
  package static let screenAspect: Double = 16.0 / 9

  /// The address, with `{w}` for the width and `{h}` for the height. It also identifies the picture.
  package let template: String
  /// The widths on offer, smallest first. Empty where there is one size.
  package let widths: [Int]
  /// Width over height.
  package let aspect: Double
  /// Tried when the sized address gives no picture.
  package let fallback: String?

  package init(_ template: String, widths: [Int] = [], aspect: Double, fallback: String? = nil) {
    self.template = template
    self.widths = widths
    self.aspect = aspect
    self.fallback = fallback
  }

  /// The address of the smallest size that is at least this many pixels wide, or else of the largest.
  public func url(forWidth wanted: Int) -> String {
    guard let width = widths.first(where: { $0 >= wanted }) ?? widths.last else { return template }
    let height = Int(exactly: (Double(width) / aspect).rounded()) ?? width
    return template.replacing("{w}", with: String(width)).replacing("{h}", with: String(height))
  }
}
