import Imaging
import Platform

/// A rectangle of the screen that a picture protocol draws in one go.
struct Patch: Equatable {
  /// The part of a picture, lying at `bounds`, that shows in `area`.
  struct Piece: Equatable {
    let picture: PreparedPicture
    let bounds: Rect
    var area: Rect

    /// The same part, in the picture's own cells.
    var source: Rect { Rect(x: area.x - bounds.x, y: area.y - bounds.y, width: area.width, height: area.height) }

    static func == (left: Piece, right: Piece) -> Bool {
      left.picture === right.picture && left.bounds == right.bounds && left.area == right.area
    }
  }

  /// From left to right, all on the same rows. Only tmux's sixel joins more than one.
  private(set) var pieces: [Piece]
  private(set) var area: Rect

  init(_ piece: Piece) {
    pieces = [piece]
    area = piece.area
  }

  mutating func append(_ piece: Piece) {
    pieces.append(piece)
    area.width = piece.area.maxX - area.x
  }

  /// What was encoded ahead of time, if this patch is exactly one whole picture.
  var preparedPayload: Bytes? {
    guard pieces.count == 1, pieces[0].area == pieces[0].bounds else { return nil }
    return pieces[0].picture.graphic?.payload
  }

  /// The bytes of the prepared payloads, in proportion to how much of each shows.
  var payloadShare: Int {
    pieces.reduce(0) { $0 + ($1.picture.graphic?.payload.count ?? 0) * $1.area.cellCount / $1.bounds.cellCount }
  }

  /// The pieces' pixels side by side, with black between them, less the lowest `rows`.
  func pixels(cell: Size, trimming rows: Int = 0) -> Bitmap {
    var result = Bitmap(
      width: area.width * cell.width, height: area.height * cell.height - rows, color: RGB(hex: 0))
    for piece in pieces {
      guard let pixels = piece.picture.graphic?.pixels else { continue }
      result.copy(
        pixels, from: (piece.source.x * cell.width, piece.source.y * cell.height),
        to: ((piece.area.x - area.x) * cell.width, 0), width: piece.area.width * cell.width, height: result.height)
    }
    return result
  }
}

extension Rect {
  var cellCount: Int { width * height }
}

extension Frame {
  /// The uncovered rectangles, within `limit`, of each picture that was prepared in `format`.
  ///
  /// A picture that is cut into many is left out, and so shows as blocks.
  func pieces(in format: PictureFormat, limit: Rect) -> [Patch.Piece] {
    placements.enumerated().flatMap { index, placement -> [Patch.Piece] in
      guard placement.picture.format == format, placement.picture.graphic != nil else { return [] }
      let areas: [Rect] = rectangles(of: UInt32(index + 1), in: placement.area.intersection(limit))
      guard areas.count <= 6 else { return [] }
      return areas.map { Patch.Piece(picture: placement.picture, bounds: placement.bounds, area: $0) }
    }
  }

  private func rectangles(of placement: UInt32, in area: Rect) -> [Rect] {
    var found: [Rect] = []
    for y in area.y..<area.maxY {
      var x: Int = area.x
      while x < area.maxX {
        let start: Int = x
        while x < area.maxX, self[x, y].placement == placement { x += 1 }
        if x == start {
          x += 1
        } else if let above = found.lastIndex(where: { $0.x == start && $0.maxX == x && $0.maxY == y }) {
          found[above].height += 1
        } else {
          found.append(Rect(x: start, y: y, width: x - start, height: 1))
        }
      }
    }
    return found
  }
}
