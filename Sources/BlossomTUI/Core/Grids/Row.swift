import Catalog
import Terminal

/// Cards side by side under a heading, scrolling sideways.
struct Row {
  /// Cards whose pictures are fetched ahead: more than a second's worth at a brisk five cards a second.
  private static let lookAhead: Int = 8
  private static let lookBehind: Int = 2

  let layout: CardLayout
  private let width: Int

  init(_ kind: Kind, _ context: borrowing Context) {
    width = context.body.width - 4
    let poster = CardLayout.usualPoster(on: context.size, context.theme)
    var room = Size(width, context.body.height - 1)
    // On a low screen, the third line of caption is better spent on what stands above the row.
    if context.size.height < 29 { room.height = min(room.height, poster + CardLayout.leastTrim) }
    layout = CardLayout(kind, poster: poster, room: room, context.theme)
  }

  /// With its heading.
  var height: Int { layout.height + 1 }

  var columns: Int { layout.columns(in: width) }

  /// How far from the selection cards are drawn or fetched ahead.
  var reach: Int { columns + 1 + Self.lookAhead }

  @discardableResult
  func move(_ position: inout ListPosition, _ action: Action, count: Int) -> Bool {
    action != .up && action != .down && position.move(action, count: count, columns: 1, lines: columns)
  }

  func settle(_ position: inout ListPosition, count: Int) { position.settle(count: count, columns: 1, lines: columns) }

  /// `area` is the whole width of the screen, below the heading. An area out of view only fetches ahead.
  func draw(
    count: Int, _ position: ListPosition, section: Int, isFocused: Bool, on canvas: inout Canvas, in area: Rect,
    card: (Int) -> Card?
  ) {
    let step = layout.width + CardLayout.gap
    // The card at the edge shows that there are more, unless only a sliver of it would.
    let room = max(0, area.width - 2 + step - min(4, layout.width)) / step
    let shown = (position.first..<position.first + room).clamped(to: 0..<count)
    guard !area.intersection(canvas.clip).isEmpty, !layout.isSliver(at: area.y, bottom: canvas.clip.maxY) else {
      return expect(shown, on: &canvas, card: card)
    }
    for index in shown {
      guard let card = card(index) else { continue }
      let x = area.x + 2 + (index - position.first) * step
      let isSelected = isFocused && index == position.index
      canvas.card(card, layout, x: x, y: area.y, as: .card(section: section, index: index), isSelected: isSelected)
    }
    guard isFocused else { return }
    let before = position.isGoingBack ? Self.lookAhead : Self.lookBehind
    let after = position.isGoingBack ? Self.lookBehind : Self.lookAhead
    expect(shown.upperBound..<shown.upperBound + after, on: &canvas, card: card)
    expect((shown.lowerBound - before..<shown.lowerBound).reversed(), on: &canvas, card: card)
  }

  private func expect(_ places: some Sequence<Int>, on canvas: inout Canvas, card: (Int) -> Card?) {
    for index in places {
      if let card = card(index) { canvas.expect(card.item, pictureCells: layout.picture) }
    }
  }
}
