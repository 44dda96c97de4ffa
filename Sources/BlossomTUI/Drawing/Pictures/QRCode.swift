import CQREncode
import Imaging
import Terminal

/// A QR code, from libqrencode.
struct QRCode {
  /// The light border that scanners need. The standard asks for four, but two scan well and fit 24 lines.
  private static let border: Int = 2

  private let side: Int
  private let modules: [Bool]

  static var isAvailable: Bool { late_qrencode() != nil }

  init?(_ text: String) {
    guard Self.isAvailable, let code = late_QRcode_encodeString(text) else { return nil }
    defer { late_QRcode_free(code) }
    side = Int(code.pointee.width)
    modules = UnsafeBufferPointer(start: code.pointee.data, count: side * side).map { $0 & 1 == 1 }
  }

  /// Half blocks put two modules in a cell. Without them, a module takes two cells.
  func size(_ theme: Theme) -> Size {
    let full: Int = side + 2 * Self.border
    return theme.isUnicode ? Size(full, (full + 1) / 2) : Size(2 * full, full)
  }

  /// Always dark on light, whatever the terminal's own colours are.
  func draw(on canvas: inout Canvas, in area: Rect) {
    let theme: Theme = canvas.theme
    let inkIsLight: Bool = theme.background?.isLight != true
    for y in 0..<area.height {
      for x in 0..<area.width {
        let upper: Bool
        let lower: Bool
        if theme.isUnicode {
          upper = isDark(x, 2 * y)
          lower = isDark(x, 2 * y + 1)
        } else {
          upper = isDark(x / 2, y)
          lower = upper
        }
        var style = Style(Self.color(isDark: lower), on: Self.color(isDark: upper))
        if theme.depth == .none { style = Style(.standard, upper == inkIsLight ? [] : .reverse) }
        canvas.fill(Rect(x: area.x + x, y: area.y + y, width: 1, height: 1), upper == lower ? " " : "▄", style)
      }
    }
  }

  private static func color(isDark: Bool) -> Color { Color(isDark ? RGB(0, 0, 0) : RGB(255, 255, 255)) }

  private func isDark(_ column: Int, _ row: Int) -> Bool {
    let x: Int = column - Self.border
    let y: Int = row - Self.border
    return x >= 0 && y >= 0 && x < side && y < side && modules[y * side + x]
  }
}
