import Imaging
import Platform

/// kitty pictures inside tmux. The pixels pass through, and text that tmux can keep, move and clip says where they go.
struct KittyPlaceholderAdapter: PictureAdapter {
  private let format: PictureFormat
  private var uploads: KittyUploads = .init(throughTmux: true)

  init(format: PictureFormat) { self.format = format }

  var uploadCount: Int { uploads.count }

  /// Placing a picture again as it is changes nothing, but fails if the picture is not there.
  var check: Bytes {
    var output: Bytes = []
    for upload in uploads.samples {
      uploads.command("a=p,i=\(upload.id),\(Self.placement(upload.cells))", reportsFailure: true, into: &output)
    }
    return output
  }

  static func prepare(_ bitmap: Bitmap) -> PreparedPicture.Graphic? { KittyAdapter.prepare(bitmap) }

  func patches(in frame: Frame) -> [Patch] {
    frame.pieces(in: format, limit: Rect(frame.size))
      .filter { max($0.bounds.width, $0.bounds.height) <= Self.marks.count }.map(Patch.init)
  }

  func cost(of patch: Patch) -> Int {
    patch.pieces.reduce(patch.area.cellCount * 16) { $0 + uploads.cost(of: $1.picture) }
  }

  mutating func draw(_ patch: Patch, into output: inout Bytes) {
    for piece in patch.pieces {
      let source: Rect = piece.source
      let id: UInt32 = uploads.retain(
        piece.picture, action: "a=T," + Self.placement(piece.picture.cells), into: &output)
      output.add("\u{1B}[0;38;5;\(id & 0xFF)m")
      var backdrop: Int32?
      for row in source.y..<source.maxY {
        output.moveCursor(x: piece.area.x, y: piece.bounds.y + row)
        for column in source.x..<source.maxX {
          // A coarse likeness lies behind, for a terminal that attaches later or missed the upload.
          let color: Int32 = Palette.nearestOf256(piece.picture.meanColor(x: column, y: row))
          if color != backdrop { output.add("\u{1B}[48;5;\(color)m") }
          backdrop = color
          output.add("\u{10EEEE}")
          for number in [row, column, Int(id >> 24)] { output += Self.marks[number].utf8 }
        }
      }
    }
  }

  mutating func erase(_ patch: Patch, into output: inout Bytes) {
    for piece in patch.pieces { uploads.release(piece.picture) }
  }

  mutating func forget(into output: inout Bytes) { uploads.freeAll(into: &output) }

  private static func placement(_ cells: Size) -> String { "U=1,p=1,c=\(cells.width),r=\(cells.height)" }

  /// The combining marks that stand for 0, 1, 2 and so on in the protocol.
  static let marks: [Unicode.Scalar] = markRuns.flatMap { first, count in
    (first..<first + count).compactMap(Unicode.Scalar.init)
  }

  private static let markRuns: [(first: UInt32, count: UInt32)] = [
    (0x305, 1), (0x30D, 2), (0x310, 1), (0x312, 1), (0x33D, 3), (0x346, 1), (0x34A, 3), (0x350, 3), (0x357, 1),
    (0x35B, 1), (0x363, 13), (0x483, 5), (0x592, 4), (0x597, 3), (0x59C, 6), (0x5A8, 2), (0x5AB, 2), (0x5AF, 1),
    (0x5C4, 1), (0x610, 8), (0x657, 5), (0x65D, 2), (0x6D6, 7), (0x6DF, 4), (0x6E4, 1), (0x6E7, 2), (0x6EB, 2),
    (0x730, 1), (0x732, 2), (0x735, 2), (0x73A, 1), (0x73D, 1), (0x73F, 3), (0x743, 1), (0x745, 1), (0x747, 1),
    (0x749, 2), (0x7EB, 7), (0x7F3, 1), (0x816, 4), (0x81B, 9), (0x825, 3), (0x829, 5), (0x951, 1), (0x953, 2),
    (0xF82, 2), (0xF86, 2), (0x135D, 3), (0x17DD, 1), (0x193A, 1), (0x1A17, 1), (0x1A75, 8), (0x1B6B, 1), (0x1B6D, 7),
    (0x1CD0, 3), (0x1CDA, 2), (0x1CE0, 1), (0x1DC0, 2), (0x1DC3, 7), (0x1DCB, 2), (0x1DD1, 22), (0x1DFE, 1),
    (0x20D0, 2), (0x20D4, 4), (0x20DB, 2), (0x20E1, 1), (0x20E7, 1), (0x20E9, 1), (0x20F0, 1), (0x2CEF, 3),
    (0x2DE0, 32), (0xA66F, 1), (0xA67C, 2), (0xA6F0, 2), (0xA8E0, 18), (0xAAB0, 1), (0xAAB2, 2), (0xAAB7, 2),
    (0xAABE, 2), (0xAAC1, 1), (0xFE20, 7), (0x10A0F, 1), (0x10A38, 1), (0x1D185, 5), (0x1D1AA, 4), (0x1D242, 3),
  ]
}
