import Catalog
import Imaging
import Platform
import Terminal

/// A small designed poster for an item whose picture is missing or on its way. Its name decides the design.
struct TitleCard {
  /// Dark to light. All are among the 256 standard colours, so they look the same with or without 24-bit colour.
  private static let palettes: [[Color]] = [
    [0x5F005F, 0xAF005F, 0xFF875F, 0xFFD787], [0x00005F, 0x005F87, 0x00AFD7, 0xD7FFFF],
    [0x005F5F, 0x00875F, 0x87D787, 0xFFFFAF], [0x5F0000, 0xAF5F00, 0xFFAF00, 0xFFFFAF],
    [0x00005F, 0x5F5FAF, 0xAF87D7, 0xFFD7FF], [0x262626, 0x5F5F5F, 0xD75F5F, 0xFFD7AF],
    [0x005F5F, 0x008787, 0xD7AF5F, 0xFFFFD7], [0x262626, 0x005F87, 0x5F87D7, 0xFFFFAF],
    [0x5F0000, 0xAF0000, 0xFF5F5F, 0xFFD7D7], [0x262626, 0x875F5F, 0xD7875F, 0xFFD787],
  ].map { (palette: [UInt32]) -> [Color] in palette.map { Color(RGB(hex: $0)) } }

  private let name: String
  private let palette: [Color]
  private let scene: TitleScene?

  init(_ item: Item) {
    var random: SeededGenerator = SeededGenerator(seed: item.name.stableHash)
    name = item.name
    palette = Self.palettes[Int.random(in: Self.palettes.indices, using: &random)]
    // A card that a picture will soon replace stays plain, which costs a slow link far fewer bytes.
    scene = item.picture == nil ? TitleScene(genres: item.genres, using: &random) : nil
  }

  func draw(on canvas: inout Canvas, in area: Rect, showsName: Bool = true) {
    guard !area.intersection(canvas.clip).isEmpty else { return }
    guard canvas.theme.depth >= .indexed256 else { return drawOutline(on: &canvas, in: area, showsName: showsName) }
    let inner: Rect = area.inset(x: area.width >= 14 ? 1 : 0)
    let lines: [String] =
      showsName && area.width >= 8 ? name.uppercased().wrapped(to: inner.width, maxLines: min(3, area.height / 2)) : []
    let band: Int =
      lines.isEmpty ? 0 : max(lines.count, area.height / 3) + (area.height >= 12 && lines.count > 2 ? 1 : 0)
    let sky: Rect = area.dropping(bottom: band)
    canvas.fill(area, " ", Style(on: palette[0]))
    if let scene, canvas.theme.isUnicode {
      paint(scene, on: &canvas, in: sky)
    } else {
      canvas.fill(sky, " ", Style(on: palette[1]))
      canvas.text("✿", in: sky.line(sky.height / 2), Style(palette[2], on: palette[1]), .centre)
    }
    let top: Int = sky.height + (band - lines.count) / 2
    for (offset, line) in lines.enumerated() {
      canvas.text(line, in: inner.line(top + offset), Style(palette[3], on: palette[0], .bold), .centre)
    }
  }

  /// Each cell is two square pixels, one above the other.
  private func paint(_ scene: TitleScene, on canvas: inout Canvas, in area: Rect) {
    let visible: Rect = area.intersection(canvas.clip)
    guard !visible.isEmpty else { return }
    let scale: Double = 1 / Double(2 * area.height)
    for x in visible.x..<visible.maxX {
      let column: TitleScene.Column = scene.column(
        at: (Double(x - area.x) + 0.5) * scale, width: Double(area.width) * scale)
      for y in visible.y..<visible.maxY {
        let depth: Double = (Double(2 * (y - area.y)) + 0.5) * scale
        let (upper, lower): (Int, Int) = (column.tone(at: depth), column.tone(at: depth + scale))
        let style: Style = upper == lower ? Style(on: palette[upper]) : Style(palette[lower], on: palette[upper])
        canvas.frame.fill(Rect(x: x, y: y, width: 1, height: 1), with: upper == lower ? " " : "▄", style: style)
      }
    }
  }

  private func drawOutline(on canvas: inout Canvas, in area: Rect, showsName: Bool) {
    guard showsName else { return }
    canvas.box(area, canvas.theme.muted)
    let inner: Rect = area.inset(x: 1, y: 1)
    let lines: Int = name.wrapped(to: inner.width, maxLines: inner.height).count
    canvas.paragraph(name, in: inner.centring(Size(inner.width, lines)), .plain, .centre)
  }
}
