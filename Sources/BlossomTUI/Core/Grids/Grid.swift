import Catalog
import Library
import Platform
import Terminal

/// Cards in lines that fit the width, scrolling downwards. Where there is no room for pictures it is a list.
/// It can also be a table.
struct Grid {
  let columns: Int
  /// The lines that show whole.
  let lines: Int
  private(set) var layout: CardLayout
  let table: Table?
  private let area: Rect
  private let showsPartLine: Bool

  /// A grid that cannot scroll leaves out the line that would only partly show.
  init(_ kind: Kind, in area: Rect, scrolls: Bool = true, asList: Bool = false, _ context: Context) {
    let inner = area.inset(x: 2)
    layout = Self.layout(of: kind, room: Size(inner.width, asList ? 0 : inner.height), scrolls: scrolls, context)
    if !layout.hasPictures {
      let columns = max(1, inner.width / 40)
      layout.picture.width = max(1, (inner.width + CardLayout.gap) / columns - CardLayout.gap)
      layout.captionLines = 1
    }
    columns = layout.columns(in: inner.width)
    lines = max(1, inner.height / layout.height)
    self.area = area
    showsPartLine = scrolls
    table = nil
  }

  /// Posters or a table, as the user has chosen.
  static func chosen(_ kind: Kind, in area: Rect, _ context: Context) -> Grid {
    context.showsTable ? Grid(tableOf: kind, in: area, context) : Grid(kind, in: area, context)
  }

  init(tableOf kind: Kind, in area: Rect, _ context: Context) {
    let table = Table(in: area)
    self.table = table
    self.area = area
    layout = CardLayout(kind, poster: 0, room: Size(area.width, 0), context.theme)
    // A table's heading never needs to repeat a name that was cut short.
    layout.picture.width = .max
    columns = 1
    lines = table.lines
    showsPartLine = false
  }

  /// The orders that `s` goes through. In a table, those of its columns come too.
  func orders(of list: some CardList, startingWith usual: [Filter.Order]) -> [Filter.Order] {
    guard table != nil else { return usual }
    return (usual + TableColumn.wanted(for: list).compactMap(\.order)).uniqued(by: \.self)
  }

  /// The place of the last card that can be in view.
  func lastShown(_ position: ListPosition) -> Int {
    let linesInView = showsPartLine ? lines + 1 : lines
    return (position.first + linesInView) * columns - 1
  }

  @discardableResult
  func move(_ position: inout ListPosition, _ action: Action, count: Int) -> Bool {
    position.move(action, count: count, columns: columns, lines: lines)
  }

  func settle(_ position: inout ListPosition, count: Int) {
    position.settle(count: count, columns: columns, lines: lines)
  }

  func draw(_ list: some CardList, section: Int = 0, isFocused: Bool, on canvas: inout Canvas) {
    if let table { return table.draw(list, section: section, isFocused: isFocused, on: &canvas) }
    canvas.ticksSaved = !list.isAllSaved
    defer { canvas.ticksSaved = true }
    let position = list.position
    let shown = position.first * columns...lastShown(position)
    canvas.clipped(to: area) { canvas in
      for index in shown {
        guard let card = list.card(at: index) else { continue }
        let x = layout.left(ofColumn: index % columns, in: area.inset(x: 2))
        let y = area.y + (index / columns - position.first) * layout.height
        guard !layout.isSliver(at: y, bottom: area.maxY) else {
          canvas.expect(card.item, pictureCells: layout.picture)
          continue
        }
        let isSelected = isFocused && index == position.index
        canvas.card(card, layout, x: x, y: y, as: .card(section: section, index: index), isSelected: isSelected)
      }
    }
    guard showsPartLine else { return }
    for distance in 1...2 * columns {
      let index = position.isGoingBack ? shown.lowerBound - distance : shown.upperBound + distance
      if let card = list.card(at: index) { canvas.expect(card.item, pictureCells: layout.picture) }
    }
  }

  /// Of the sizes near the usual one, the one that leaves the least of the width empty.
  private static func layout(of kind: Kind, room: Size, scrolls: Bool, _ context: Context) -> CardLayout {
    var poster = CardLayout.usualPoster(on: context.size, context.theme)
    var room = room
    // As many lines as fit if the cards give way a little share the height.
    room.height /= max(1, room.height / (poster + CardLayout.leastTrim - 1))
    if !scrolls { poster = CardLayout.largestPoster }
    let largest = min(poster, room.height - CardLayout.leastTrim - 1)
    let sizes: [CardLayout] = [largest, largest + 1, largest - 1, largest - 2].map {
      CardLayout(kind, poster: $0, room: room, context.theme)
    }
    func spare(_ size: CardLayout) -> Int { (room.width + CardLayout.gap) % (size.width + CardLayout.gap) }
    // Up to two more columns between cards look as if they were meant.
    let fitting = sizes.first { $0.hasPictures && spare($0) <= 2 * ($0.columns(in: room.width) - 1) }
    return fitting ?? sizes.filter(\.hasPictures).min { spare($0) < spare($1) } ?? sizes[0]
  }
}
