import Imaging

/// The terminal's own colour, or an exact one that the screen rounds to what it can show.
package struct Color: Hashable, Sendable {
  let packed: UInt32

  package static let standard: Color = .init(packed: .max)

  private init(packed: UInt32) { self.packed = packed }

  package init(_ rgb: RGB) { packed = rgb.hex }

  package var rgb: RGB? { self == .standard ? nil : RGB(hex: packed) }
}

package enum ColorDepth: Int, Comparable, Sendable {
  case none, ansi16, indexed256, direct

  package static func < (left: ColorDepth, right: ColorDepth) -> Bool { left.rawValue < right.rawValue }
}

package struct Style: Hashable, Sendable {
  package struct Attributes: OptionSet, Hashable, Sendable {
    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }

    package static let bold: Attributes = .init(rawValue: 1)
    package static let dim: Attributes = .init(rawValue: 2)
    package static let italic: Attributes = .init(rawValue: 4)
    package static let underline: Attributes = .init(rawValue: 8)
    package static let reverse: Attributes = .init(rawValue: 16)
  }

  package var foreground: Color
  package var background: Color
  package var attributes: Attributes

  package static let plain: Style = .init()

  package init(_ foreground: Color = .standard, on background: Color = .standard, _ attributes: Attributes = []) {
    self.foreground = foreground
    self.background = background
    self.attributes = attributes
  }

  package func adding(_ more: Attributes) -> Style { Style(foreground, on: background, attributes.union(more)) }
}
