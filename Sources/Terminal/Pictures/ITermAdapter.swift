import Imaging
import Platform

/// iTerm2's inline pictures, sent as JPEG. Text written over one replaces it.
struct ITermAdapter: PictureAdapter {
  let format: PictureFormat

  static func prepare(_ bitmap: Bitmap) -> PreparedPicture.Graphic? {
    JPEG.encode(bitmap).map { PreparedPicture.Graphic(payload: $0, pixels: bitmap) }
  }

  func patches(in frame: Frame) -> [Patch] { frame.pieces(in: format, limit: frame.aboveLastRow).map(Patch.init) }

  func cost(of patch: Patch) -> Int { patch.payloadShare * 4 / 3 }

  func draw(_ patch: Patch, into output: inout Bytes) {
    guard let file = patch.preparedPayload ?? JPEG.encode(patch.pixels(cell: format.cell)) else { return }
    output.moveCursor(x: patch.area.x, y: patch.area.y)
    output.add("\u{1B}]1337;File=inline=1;size=\(file.count);width=\(patch.area.width);height=\(patch.area.height)")
    output.add(";preserveAspectRatio=0;doNotMoveCursor=1:")
    output += file.base64
    output.append(0x07)
  }
}
