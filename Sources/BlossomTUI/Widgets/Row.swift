import Catalog
import Terminal

/// Cards side by side under a heading, scrolling sideways.
struct Row {
  /// Cards whose pictures are fetched ahead: more than a second's worth at a brisk five cards a second.
  private static let lookAhead: Int = 8

  let layout: CardLayout
  private let width: Int

  init(_ kind: Kind, _ context: Context) {
    width = context.body.width - 4
    layout = CardLayout(kind, room: Size(width, context.body.height - 1), context)
  }

  /// With its heading.
  var height: Int { layout.height + 1 }

  var columns: Int { layout.columns(in: width) }

  func move(_ cursor: inout Cursor, _ action: Action, count: Int) -> Bool {
    action != .up && action != .down && cursor.move(action, count: count, columns: 1, lines: columns)
  }

  func settle(_ cursor: inout Cursor, count: Int) { cursor.settle(count: count, columns: 1, lines: columns) }

  /// `area` is the whole width of the screen, below the heading. An area out of view only fetches ahead.
  func draw(
    _ items: [Item], _ cursor: Cursor, section: Int, isFocused: Bool, today: Day? = nil, on canvas: inout Canvas,
    in area: Rect
  ) {
    let step: Int = layout.width + CardLayout.gap
    let shown: Range<Int> = (cursor.first..<cursor.first + max(0, area.width - 2 + step - 1) / step).clamped(
      to: items.indices)
    guard !area.intersection(canvas.clip).isEmpty else {
      for item in items[shown] { canvas.expect(item, pictureCells: layout.picture) }
      return
    }
    for index in shown {
      let place: Rect = Rect(
        x: area.x + 2 + (index - cursor.first) * step, y: area.y, width: layout.width, height: layout.height)
      canvas.card(
        items[index], layout, x: place.x, y: place.y, isSelected: isFocused && index == cursor.index, today: today)
      canvas.offer(.spot(.card(section: section, index: index)), at: place)
    }
    guard isFocused else { return }
    let (before, after): (Int, Int) = cursor.isGoingBack ? (Self.lookAhead, 2) : (2, Self.lookAhead)
    for item in items[shown.upperBound...].prefix(after) + items[..<shown.lowerBound].suffix(before).reversed() {
      canvas.expect(item, pictureCells: layout.picture)
    }
  }
}
