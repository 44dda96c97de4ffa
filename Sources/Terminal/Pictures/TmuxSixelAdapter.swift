import Imaging
import Platform

/// tmux's own sixel. It keeps fewer than ten pictures, so neighbours in a row go as one.
struct TmuxSixelAdapter: PictureAdapter {
  private static let pictureLimit: Int = 9
  private static let widestGap: Int = 8
  /// tmux drops a sequence of 1 MiB, and a noisy picture takes about two bytes a pixel.
  private static let pixelLimit: Int = 400_000

  private let sixel: SixelAdapter

  init(format: PictureFormat, largestSide: Int) {
    sixel = SixelAdapter(format: format, largestSide: min(largestSide, 2000))
  }

  static func prepare(_ bitmap: Bitmap) -> PreparedPicture.Graphic? { SixelAdapter.prepare(bitmap) }

  func patches(in frame: Frame) -> [Patch] {
    let pieces: [Patch.Piece] = sixel.patches(in: frame).flatMap(\.pieces)
    var rows: [Patch] = []
    for piece in pieces.sorted(by: { ($0.area.y, $0.area.x) < ($1.area.y, $1.area.x) }) {
      if let row = rows.last, canJoin(piece.area, to: row.area, in: frame) {
        rows[rows.count - 1].append(piece)
      } else if Patch(piece).payloadShare < 900_000 {
        rows.append(Patch(piece))
      }
    }
    return Array(rows.sorted { $0.area.cellCount > $1.area.cellCount }.prefix(Self.pictureLimit))
  }

  func draw(_ patch: Patch, into output: inout Bytes) {
    erase(patch, into: &output)
    for piece in patch.pieces { underlay(piece, into: &output) }
    output.add("\u{1B}[m")
    // tmux rounds a picture up to whole bands of six pixels, and would drop it when the row below is written.
    sixel.draw(patch, trimming: patch.area.height * sixel.format.cell.height % 6, into: &output)
  }

  /// tmux lets a picture go only when plain ASCII is written on it.
  func erase(_ patch: Patch, into output: inout Bytes) { output.paint(patch.area, color: Palette.standard) }

  /// Colour behind the picture, for the strip that trimming leaves and in case another pane's pictures push it out.
  private func underlay(_ piece: Patch.Piece, into output: inout Bytes) {
    output.paint(piece.area.dropping(bottom: 1), color: Palette.number(of: Color(piece.picture.tint), at: .direct))
    output.moveCursor(x: piece.area.x, y: piece.area.maxY - 1)
    for column in piece.source.x..<piece.source.maxX {
      let color = Color(piece.picture.meanColor(x: column, y: piece.source.maxY - 1))
      output.setStyle(foreground: Palette.standard, background: Palette.number(of: color, at: .direct), attributes: [])
      output.add(" ")
    }
  }

  /// Only across blank cells, since text there could not change without losing the picture.
  private func canJoin(_ next: Rect, to row: Rect, in frame: Frame) -> Bool {
    let width: Int = (next.maxX - row.x) * sixel.format.cell.width
    guard next.y == row.y, next.height == row.height, next.x - row.maxX <= Self.widestGap, width <= sixel.largestSide,
      width * row.height * sixel.format.cell.height <= Self.pixelLimit
    else { return false }
    return (row.y..<row.maxY).allSatisfy { y in (row.maxX..<next.x).allSatisfy { frame[$0, y].looksLike(.blank) } }
  }
}
