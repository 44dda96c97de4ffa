import Terminal

/// Shares a pane between lists, by its shape.
struct DashboardLayout {
  enum Shape {
    /// Wide and low: lists side by side.
    case strip
    /// Narrow: lists of text, one above another.
    case column
    /// Large: lines of posters.
    case wall
  }

  let places: [Rect]
  let grids: [Grid]
  let status: Rect

  init(_ lists: [any CardList], _ context: Context) {
    let pane: Rect = context.body
    let statusLines: Int = pane.height >= 3 ? 1 : 0
    status = pane.dropping(top: pane.height - statusLines)
    let area: Rect = pane.dropping(bottom: statusLines)
    let shape: Shape = Self.shape(of: area.size, lists: max(1, lists.count))
    places = lists.indices.map { Self.place($0, of: lists.count, in: area, shape) }
    grids = zip(lists, places).map { list, place in
      var cards: Rect = place
      if place.height > 1 { cards = place.dropping(top: 1) }
      if context.layout == .table { return Grid(tableOf: list.kind, in: cards, context) }
      let isNarrow: Bool = shape == .column || shape == .strip && place.width < 36
      return Grid(list.kind, in: cards, scrolls: false, asList: isNarrow || context.showsTable, context)
    }
  }

  static func shape(of size: Size, lists: Int) -> Shape {
    if size.width >= 50 && size.height / lists >= CardLayout.smallestPoster + CardLayout.leastTrim + 1 { return .wall }
    if size.width / lists >= 24 && size.width >= 4 * size.height { return .strip }
    return .column
  }

  private static func place(_ index: Int, of count: Int, in area: Rect, _ shape: Shape) -> Rect {
    if shape == .strip {
      return Rect(x: area.x + index * area.width / count, y: area.y, width: area.width / count, height: area.height)
    }
    var height: Int = area.height / count
    // A blank line parts lists that can spare one.
    let leastToSpare: Int = shape == .wall ? CardLayout.smallestPoster + CardLayout.leastTrim + 2 : 6
    if height >= leastToSpare { height -= 1 }
    return Rect(x: area.x, y: area.y + index * area.height / count, width: area.width, height: height)
  }
}
