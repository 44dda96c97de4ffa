import Imaging

package enum PictureProtocol: String, CaseIterable, Sendable {
  case kitty, sixel, iterm, blocks, none
}

/// How pictures must be prepared for this terminal.
package struct PictureFormat: Hashable, Sendable {
  package let kind: PictureProtocol
  /// The pixels of one cell.
  package let cell: Size
  package let depth: ColorDepth

  /// A missing or absurd `cell` is taken to be twice as tall as it is wide.
  package init(kind: PictureProtocol, cell: Size? = nil, depth: ColorDepth) {
    self.kind = kind
    self.cell = cell?.asCell ?? Size(8, 16)
    self.depth = depth
  }

  /// The size of bitmap that `prepare` wants.
  package func pixels(for cells: Size) -> Size {
    let each: Size = if adapter == nil { Blocks.samples } else { cell }
    return Size(max(1, cells.width) * each.width, max(1, cells.height) * each.height)
  }

  /// Does the heavy encoding, so call it off the main actor.
  package func prepare(_ bitmap: Bitmap, cells: Size) -> PreparedPicture {
    let cells: Size = Rect(cells).size
    guard kind != .none, !Rect(cells).isEmpty else {
      return PreparedPicture(cells: cells, format: self, blocks: [], graphic: nil)
    }
    let size: Size = pixels(for: cells)
    let fitted: Bitmap = bitmap.scaled(width: size.width, height: size.height)
    // Terminals with few colours tend to have few block characters too.
    return PreparedPicture(
      cells: cells, format: self, blocks: Blocks.cells(of: fitted, size: cells, fine: depth > .ansi16),
      graphic: adapter?.prepare(fitted))
  }

  private var adapter: (any PictureAdapter.Type)? {
    switch kind {
    case .kitty: KittyAdapter.self
    case .sixel: SixelAdapter.self
    case .iterm: ITermAdapter.self
    case .blocks, .none: nil
    }
  }
}

extension Size {
  /// Nil unless these could be the pixels of a cell.
  var asCell: Size? {
    guard (3...100).contains(width), (width...min(200, width * 4)).contains(height) else { return nil }
    return self
  }
}
