import Imaging
import Platform

/// A picture ready to be placed in a frame.
package final class PreparedPicture: Sendable {
  /// What a picture protocol sends for the whole picture, and the pixels if parts of it must be encoded afresh.
  struct Graphic: Sendable {
    let payload: Bytes
    let pixels: Bitmap?
    /// For a terminal that keeps pictures: the same whenever the same picture is prepared again.
    var fingerprint: Int = 0
  }

  package let cells: Size
  package let byteCost: Int
  let format: PictureFormat
  let blocks: [Cell]
  let graphic: Graphic?
  /// The mean colour, which holds the picture's place while a slow link catches up.
  let tint: RGB

  init(cells: Size, format: PictureFormat, blocks: [Cell], graphic: Graphic?) {
    self.cells = cells
    self.format = format
    self.blocks = blocks
    self.graphic = graphic
    let graphicCost: Int = (graphic?.payload.capacity ?? 0) + (graphic?.pixels?.bytes.count ?? 0)
    byteCost = 128 + blocks.count * MemoryLayout<Cell>.stride + graphicCost
    tint = Blocks.meanColor(of: blocks)
  }

  func meanColor(x: Int, y: Int) -> RGB { Blocks.meanColor(of: blocks[y * cells.width + x]) ?? tint }
}
