import Imaging
import Platform

/// kitty's ordinary placements: a picture is sent once, and then shown, cropped and moved by its id.
struct KittyAdapter: PictureAdapter {
  private let format: PictureFormat
  private var uploads: KittyUploads = .init(throughTmux: false)

  init(format: PictureFormat) { self.format = format }

  static func prepare(_ bitmap: Bitmap) -> PreparedPicture.Graphic? {
    guard let file = PNG.encode(bitmap) else { return nil }
    var hasher = Hasher()
    file.withUnsafeBytes { hasher.combine(bytes: $0) }
    return PreparedPicture.Graphic(payload: file.base64, pixels: nil, fingerprint: hasher.finalize())
  }

  func patches(in frame: Frame) -> [Patch] { frame.pieces(in: format, limit: Rect(frame.size)).map(Patch.init) }

  func cost(of patch: Patch) -> Int { patch.pieces.reduce(0) { $0 + uploads.cost(of: $1.picture) } }

  mutating func draw(_ patch: Patch, into output: inout Bytes) {
    for piece in patch.pieces {
      let id: UInt32 = uploads.retain(piece.picture, action: "a=t", into: &output)
      let source: Rect = piece.source
      let cell: Size = format.cell
      let corner: String = "x=\(source.x * cell.width),y=\(source.y * cell.height)"
      let crop: String = "\(corner),w=\(source.width * cell.width),h=\(source.height * cell.height)"
      output.moveCursor(x: piece.area.x, y: piece.area.y)
      uploads.command(
        "a=p,i=\(id),p=\(placementID(piece)),\(crop),c=\(source.width),r=\(source.height),C=1", into: &output)
    }
  }

  mutating func erase(_ patch: Patch, into output: inout Bytes) {
    for piece in patch.pieces {
      guard let id = uploads.id(of: piece.picture) else { continue }
      uploads.command("a=d,d=i,i=\(id),p=\(placementID(piece))", into: &output)
      uploads.release(piece.picture)
    }
  }

  mutating func forget(into output: inout Bytes) { uploads.freeAll(into: &output) }

  /// No two pieces share a corner.
  private func placementID(_ piece: Patch.Piece) -> Int { (piece.area.y << 12) + piece.area.x + 1 }
}
