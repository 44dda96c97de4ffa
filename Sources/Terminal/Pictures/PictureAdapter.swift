import Imaging
import Platform

/// One way of putting real pixels on the screen. Whatever an adapter leaves out shows as blocks.
protocol PictureAdapter {
  /// Encodes a whole picture ahead of time, on any thread.
  static func prepare(_ bitmap: Bitmap) -> PreparedPicture.Graphic?

  /// How many pictures it has sent for the terminal to hold.
  var uploadCount: Int { get }
  /// A question that the terminal answers only if it lacks a picture that it was sent.
  var check: Bytes { get }

  /// What this adapter would draw of a frame.
  func patches(in frame: Frame) -> [Patch]
  /// About how many bytes `draw` would write.
  func cost(of patch: Patch) -> Int
  /// May move the cursor and change colours.
  mutating func draw(_ patch: Patch, into output: inout Bytes)
  /// Removes whatever the text that is about to be written there would not.
  mutating func erase(_ patch: Patch, into output: inout Bytes)
  /// Frees all that the terminal holds for this adapter.
  mutating func forget(into output: inout Bytes)
}

extension PictureAdapter {
  var uploadCount: Int { 0 }
  var check: Bytes { [] }

  func cost(of patch: Patch) -> Int { patch.payloadShare }
  func erase(_ patch: Patch, into output: inout Bytes) {}
  func forget(into output: inout Bytes) {}
}

extension Capabilities {
  var pictureAdapter: (any PictureAdapter)? {
    switch pictures.kind {
    case .kitty where isInTmux: KittyPlaceholderAdapter(format: pictures)
    case .kitty: KittyAdapter(format: pictures)
    case .sixel where isInTmux: TmuxSixelAdapter(format: pictures, largestSide: largestSixelSide)
    case .sixel: SixelAdapter(format: pictures, largestSide: largestSixelSide)
    case .iterm: ITermAdapter(format: pictures)
    case .blocks, .none: nil
    }
  }

  /// xterm cuts off whatever passes its `maxGraphicSize`.
  private var largestSixelSide: Int { terminalFamily == .xterm ? 1000 : 4000 }
}

extension Frame {
  /// A picture that moves the cursor below itself would scroll the screen from the last row.
  var aboveLastRow: Rect { Rect(size).dropping(bottom: 1) }
}
