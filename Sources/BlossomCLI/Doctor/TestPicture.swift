import Imaging
import Platform
import Terminal

/// A disc on a sweep of colour. If it is not round, the size of a cell is wrong.
enum TestPicture {
  private static let rows: Int = 12

  static func frame(size: Size, capabilities: Capabilities) -> Frame {
    let format: PictureFormat = capabilities.pictures
    var frame = Frame(size: size)
    let screen = Rect(size)
    let subject: String = if format.kind == .none { "pictures are off" } else { "a round disc" }
    let next: String = if capabilities.awaitsKey { "Press a key to try a sharp one." } else { "Any key goes on." }
    let heading: String = "Test picture (\(format.kind.rawValue)): \(subject). \(next)"
    frame.write(heading, x: 2, y: 1, style: .plain, clip: screen)
    guard format.kind != .none else { return frame }
    // The number of columns that comes nearest to a square.
    let columns: Int = (rows * format.cell.height + format.cell.width / 2) / format.cell.width
    let cells = Size(columns, rows)
    frame.place(format.prepare(bitmap(size: format.pixels(for: cells)), cells: cells), x: 2, y: 3, clip: screen)
    return frame
  }

  private static func bitmap(size: Size) -> Bitmap {
    var bitmap = Bitmap(width: size.width, height: size.height, color: RGB(hex: 0))
    for y in 0..<size.height {
      for x in 0..<size.width {
        let across: Double = (Double(x) + 0.5) / Double(size.width)
        let down: Double = (Double(y) + 0.5) / Double(size.height)
        bitmap[x, y] = color(across: across, down: down)
      }
    }
    return bitmap
  }

  /// `across` and `down` run from 0 to 1.
  private static func color(across: Double, down: Double) -> RGB {
    if Math.hypot(across - 0.5, down - 0.5) < 0.35 { return RGB(hex: 0xFFF0C0) }
    let top: RGB = RGB(hex: 0x34B46C).mixed(with: RGB(hex: 0x2050C0), across)
    return top.mixed(with: RGB(hex: 0xC03070), down * 0.7)
  }
}
