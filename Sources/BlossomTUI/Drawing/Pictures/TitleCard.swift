import Catalog
import Terminal

/// A small designed poster for an item whose picture is missing or on its way: a landscape above its name.
struct TitleCard {
  private let item: Item
  private let scene: TitleScene

  init(_ item: Item) {
    self.item = item
    scene = TitleScene(name: item.name, genres: item.genres)
  }

  /// The picture that a card of this size shows: the item's own, or else the landscape of its title card.
  static func key(for item: Item, cells: Size, _ theme: Theme) -> PictureKey? {
    if let picture = item.picture { return PictureKey(subject: .picture(picture), cells: cells, border: theme.edge) }
    guard theme.depth >= .indexed256 else { return nil }
    return PictureKey(subject: .scene(TitleCard(item).scene), cells: Size(cells.width, cells.height - band(in: cells)))
  }

  func draw(on canvas: inout Canvas, in area: Rect) {
    guard !area.intersection(canvas.clip).isEmpty else { return }
    canvas.noteIllustration(area)
    guard canvas.theme.depth >= .indexed256 else { return drawOutline(on: &canvas, in: area) }
    let palette: [Color] = scene.palette.map(Color.init)
    let band: Rect = area.dropping(top: area.height - Self.band(in: area.size))
    let sky: Rect = area.dropping(bottom: band.height)
    // A card that a picture will soon replace stays plain, which costs a slow link far fewer bytes.
    if item.picture != nil || !canvas.picture(.scene(scene), in: sky) {
      canvas.fill(sky, " ", Style(on: palette[1]))
      canvas.text("✿", in: sky.line(sky.height / 2), Style(palette[2], on: palette[1]), .centre)
    }
    canvas.fill(band, " ", Style(on: palette[0]))
    let name: String = item.name.uppercased()
    let longestWord: Int = name.split(separator: " ").map(\.columns).max() ?? 0
    var width: Int = band.width
    if longestWord <= width - 2 { width -= 2 }
    let lines: [String] = name.wrapped(to: width, maxLines: min(3, band.height))
    let top: Int = (band.height - lines.count) / 2
    let style = Style(palette[3], on: palette[0], .bold)
    for (offset, line) in lines.enumerated() { canvas.text(line, in: band.line(top + offset), style, .centre) }
  }

  /// The lines at the foot that hold the name. A card too narrow for words has none.
  private static func band(in cells: Size) -> Int {
    guard cells.width >= 9 else { return 0 }
    return min(cells.height, max(2, cells.height / 3))
  }

  private func drawOutline(on canvas: inout Canvas, in area: Rect) {
    canvas.box(area, canvas.theme.muted)
    let inner: Rect = area.inset(x: 1, y: 1)
    let lines: Int = item.name.wrapped(to: inner.width, maxLines: inner.height).count
    canvas.paragraph(item.name, in: inner.centring(Size(inner.width, lines)), .plain, .centre)
  }
}
