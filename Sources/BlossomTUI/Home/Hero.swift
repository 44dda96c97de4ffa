import Catalog
import Library
import Platform
import Terminal

/// The title at the top of Home.
struct Hero {
  private(set) var item: Item?
  /// Which of its buttons is chosen.
  var cursor: Cursor = Cursor()
  private var service: Service?

  private static let details: Button = Button(label: "Details", action: .open)

  /// What is left above the first row, or nothing where that is too little.
  static func height(above row: Int, _ context: Context) -> Int {
    let room: Int = min(context.size.height - row - 5, max(7, context.size.height * 3 / 10), 22)
    return room >= 4 && context.size.width >= 40 ? room : 0
  }

  var action: Action { buttons(isSaved: false)[safe: cursor.index]?.action ?? .open }

  /// Picks once, and again only when the titles come from somewhere else.
  mutating func choose(from shelf: Shelf, using random: inout SeededGenerator) {
    guard let origin = shelf.pager.origin, item == nil || origin.service != service else { return }
    let first: ArraySlice<Item> = shelf.items.prefix(origin.service == .starter ? .max : 20)
    let handsome: [Item] = first.filter { $0.largePicture != nil && !$0.overview.isEmpty }
    item = (handsome.randomElement(using: &random) ?? first.randomElement(using: &random))?.withoutOccasion
    service = origin.service
  }

  mutating func move(_ action: Action) -> Bool {
    cursor.move(action, count: buttons(isSaved: false).count, columns: 3, lines: 1)
  }

  func draw(on canvas: inout Canvas, in area: Rect, isFocused: Bool, isWaiting: Bool) {
    let theme: Theme = canvas.theme
    guard let item else {
      if isWaiting { canvas.text(Words.loading, in: area.inset(x: 2).line(0), theme.muted) }
      return
    }
    // The backdrop is cropped to a banner, but no flatter than keeps its subject.
    let width: Int = area.width < 70 ? 0 : min(area.width - 46, theme.columns(forRows: area.height, aspect: 2.4))
    let scene: PictureKey.Subject? =
      theme.depth >= .indexed256 ? .scene(TitleScene(name: item.name, genres: item.genres)) : nil
    if let subject = item.largePicture.map(PictureKey.Subject.picture) ?? scene {
      // A backdrop that can fade into the page runs to the edge. One that cannot keeps the margin.
      let backdrop: Rect = area.dropping(left: area.width - width, right: theme.background == nil ? 2 : 0)
      _ = canvas.picture(subject, in: backdrop, fade: theme.background)
    }

    var column: Rect = area.dropping(left: 2, right: width + 2)
    column.width = min(column.width, 84)
    let gap: Int = area.height >= 10 ? 1 : 0
    let room: Int = area.height - 3 - 2 * gap - (area.height >= 7 ? 1 : 0)
    let overview: [String] = item.overview.wrapped(to: column.width, maxLines: min(room, 5))
    let used: Int = min(area.height, overview.count + 4 + gap)
    column = column.dropping(top: (area.height - used) / 2)
    let marks: Marks? = canvas.marks(of: item)
    canvas.spans([(item.name, theme.strong)] + canvas.badges(marks), in: column.line(0))
    canvas.spans(canvas.summary(of: item), in: column.line(1))
    for (offset, line) in overview.enumerated() { canvas.text(line, in: column.line(2 + gap + offset)) }
    canvas.buttons(
      buttons(isSaved: marks != nil), focus: isFocused ? cursor.index : nil, section: 0,
      in: column.line(min(used, column.height) - 1))
  }

  private func buttons(isSaved: Bool) -> [Button] {
    item.map { Button.all(for: $0, isSaved: isSaved) + [Self.details] } ?? []
  }
}
