import Imaging
import Platform

/// Sixel pictures, drawn straight on the terminal. Text written over one replaces it.
struct SixelAdapter: PictureAdapter {
  let format: PictureFormat
  /// In pixels. Larger pictures are sent as tiles.
  let largestSide: Int

  static func prepare(_ bitmap: Bitmap) -> PreparedPicture.Graphic? {
    PreparedPicture.Graphic(payload: Sixel.encode(bitmap), pixels: bitmap)
  }

  func patches(in frame: Frame) -> [Patch] {
    let tile = Size(largestSide / format.cell.width, largestSide / format.cell.height)
    var patches: [Patch] = []
    for piece in frame.pieces(in: format, limit: frame.aboveLastRow) {
      for y in stride(from: piece.area.y, to: piece.area.maxY, by: tile.height) {
        for x in stride(from: piece.area.x, to: piece.area.maxX, by: tile.width) {
          var part: Patch.Piece = piece
          part.area = Rect(x: x, y: y, width: tile.width, height: tile.height).intersection(piece.area)
          patches.append(Patch(part))
        }
      }
    }
    return patches
  }

  func draw(_ patch: Patch, into output: inout Bytes) { draw(patch, trimming: 0, into: &output) }

  /// Leaves out the lowest `trimmed` rows of pixels.
  func draw(_ patch: Patch, trimming trimmed: Int, into output: inout Bytes) {
    output.moveCursor(x: patch.area.x, y: patch.area.y)
    if trimmed == 0, let payload = patch.preparedPayload {
      output += payload
      return
    }
    let spans: [Range<Int>] = patch.pieces.map {
      ($0.area.x - patch.area.x) * format.cell.width..<($0.area.maxX - patch.area.x) * format.cell.width
    }
    output += Sixel.encode(patch.pixels(cell: format.cell, trimming: trimmed), columns: spans)
  }
}
