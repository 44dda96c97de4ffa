import Catalog
import Library
import Platform
import Terminal

/// The title at the top of Home.
struct Hero {
  private(set) var item: Item?
  /// Which of its buttons is chosen.
  var button: ListPosition = .init()
  private var service: Service?

  private static let details: Button = .init(label: "Details", action: .open)

  /// What is left above the first row, or nothing where that is too little.
  static func height(above row: Int, _ context: Context) -> Int {
    let room: Int = min(context.size.height - row - 5, max(7, context.size.height * 3 / 10), 22)
    return room >= 4 && context.size.width >= 40 ? room : 0
  }

  var action: Action { buttons(isSaved: false)[safe: button.index]?.action ?? .open }

  /// Picks once, and again only when the titles come from somewhere else.
  mutating func choose(from list: some CardList, using random: inout SeededGenerator) {
    guard list.count > 0 else { return }
    let source: Service? = list.provenance?.service
    guard item == nil || source != service else { return }
    // A chart has its best titles first. What is built in has no such order.
    let reach: Int = source?.isBuiltIn == true ? list.count : min(list.count, 20)
    let candidates: [Item] = (0..<reach).compactMap { list.card(at: $0)?.item }
    let handsome: [Item] = candidates.filter { $0.largePicture != nil && !$0.overview.isEmpty }
    item = handsome.randomElement(using: &random) ?? candidates.randomElement(using: &random)
    service = source
  }

  mutating func move(_ action: Action) {
    button.move(action, count: buttons(isSaved: false).count, columns: 3, lines: 1)
  }

  func draw(on canvas: inout Canvas, in area: Rect, isFocused: Bool, isWaiting: Bool) {
    let theme: Theme = canvas.theme
    guard let item else {
      if isWaiting { canvas.text(Words.loading, in: area.inset(x: 2).line(0), theme.muted) }
      return
    }
    let backdropWidth: Int = drawBackdrop(of: item, on: &canvas, in: area)
    var column: Rect = area.dropping(left: 2, right: backdropWidth + 2)
    column.width = min(column.width, 84)
    let gap: Int = area.height >= 10 ? 1 : 0
    var room: Int = area.height - 3 - 2 * gap
    if area.height >= 7 { room -= 1 }
    let overview: [String] = item.overview.wrapped(to: column.width, maxLines: min(room, 5))
    let used: Int = min(area.height, overview.count + 4 + gap)
    column = column.dropping(top: (area.height - used) / 2)
    let marks: Marks? = canvas.marks(of: item)
    canvas.spans([(item.name, theme.strong)] + canvas.badges(marks), in: column.line(0))
    canvas.spans(canvas.summary(of: item), in: column.line(1))
    for (offset, line) in overview.enumerated() { canvas.text(line, in: column.line(2 + gap + offset)) }
    canvas.buttons(
      buttons(isSaved: marks != nil), focus: isFocused ? button.index : nil, section: 0,
      in: column.line(min(used, column.height) - 1))
  }

  /// Returns the columns that it takes.
  private func drawBackdrop(of item: Item, on canvas: inout Canvas, in area: Rect) -> Int {
    guard area.width >= 70 else { return 0 }
    let theme: Theme = canvas.theme
    // It is cropped to a banner, but no flatter than keeps its subject.
    let width: Int = min(area.width - 46, theme.columns(forRows: area.height, aspect: 2.4))
    var place: Rect = area.dropping(left: area.width - width)
    // A backdrop that can fade into the page runs to the edge. One that cannot keeps the margin.
    if theme.background == nil { place = place.dropping(right: 2) }
    if let picture = item.largePicture {
      _ = canvas.picture(.picture(picture), in: place, fade: theme.background)
    } else if theme.depth >= .indexed256 {
      _ = canvas.picture(.scene(TitleScene(name: item.name, genres: item.genres)), in: place, fade: theme.background)
    }
    return width
  }

  private func buttons(isSaved: Bool) -> [Button] {
    item.map { Button.all(for: $0, isSaved: isSaved) + [Self.details] } ?? []
  }
}
