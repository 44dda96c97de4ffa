// Usage: Convert blocks|sixel 24-bit|256 FILE...
// Writes each picture as the app would send it to a terminal with those colours, in 16 by 12 cells of 10 by 20 pixels.
import Imaging
import Platform

@testable import Terminal

ProcessSetup.run()
guard let kind = CommandLine.arguments[safe: 1].flatMap(PictureProtocol.init) else { Processes.exit(64) }
let depth: ColorDepth = CommandLine.arguments[safe: 2] == "256" ? .indexed256 : .direct
let cells = Size(16, 12)
let format = PictureFormat(kind: kind, cell: Size(10, 20), depth: depth)
let pixels: Size = format.pixels(for: cells)
var renderer = FrameRenderer(
  curses: try Curses(.builtIn, erases: true), capabilities: Capabilities(depth: depth, pictures: format))

for path in CommandLine.arguments.dropFirst(3) {
  let file: Bytes = try Files.read(path, limit: 16 << 20)
  let bitmap: Bitmap = try Bitmap.decode(file, filling: pixels.width, pixels.height, aspect: 2.0 / 3)
  // Sixel is never drawn on the last row.
  var frame: Frame = Frame(size: Size(cells.width + 1, cells.height + 1))
  frame.place(format.prepare(bitmap, cells: cells), x: 0, y: 0, clip: Rect(frame.size))
  try StandardStream.output.write(renderer.update(to: frame, allowance: FrameRenderer.Allowance(bytes: 1 << 30)))
}
